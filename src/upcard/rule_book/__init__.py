"""How rules are described and named, and how they are read from shorthand or words.

It knows no rule itself: `game/rules.py` lists them, and hands that list to these readers.
"""
