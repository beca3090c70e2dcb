"""Lists of index plays, as CSV or as books print them."""
