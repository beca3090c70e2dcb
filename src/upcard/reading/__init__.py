"""What people type and keep: read into values, and written back."""
