"""Hints, verdicts, reviews and drills. The coach sees only the player's view."""
