"""A chart on one sheet: what it shows, as a page, as a picture and as CSV."""
