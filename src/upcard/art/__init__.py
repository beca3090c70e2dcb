"""The deck's artwork as SVG text: 52 faces, a back and the four suit marks.

The pictures need no fonts, style sheets or other files, so they look the same in an ``<img>``
under a strict content security policy as they do inline in a notebook.
"""

from upcard.art.deck import back_svg, face_svg
from upcard.art.drawing import suit_svg

__all__ = ["back_svg", "face_svg", "suit_svg"]
