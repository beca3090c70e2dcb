"""What Upcard can be asked: one module for each use, shared by every front end.

A use that ends in a report has a `Question`, an `answer` and a `report`: see `questions.py`.
"""
