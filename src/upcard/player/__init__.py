"""Ways to play: charts, counting systems and index plays."""
