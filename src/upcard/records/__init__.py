"""A round written down, and played again. `reading/records.py` has its form in a file."""
