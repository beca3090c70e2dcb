"""The courses, on basic strategy and on counting. A front end only draws their steps."""
