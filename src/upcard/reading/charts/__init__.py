"""Strategy charts as files."""
