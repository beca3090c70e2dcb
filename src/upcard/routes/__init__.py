"""The pages' requests: one module for each first part of a path. See `routes/requests.py`."""
