"""How likely each result of a round is, for a player whose chips may not cover every play."""
