"""People at a table: who sits where, their chips, and the coach at their side."""
