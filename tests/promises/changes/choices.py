"""The default counter is one that a book teaches, and what a person chose is in the store."""

# An exact deck estimate is no longer the default, so it is said.
_PLAYER = (
    '{"indices": "16 v 10 S 1+ H; insurance never", "deck_estimate": "exact", '
    '"rounding": "truncate", "spread": "5-40"}'
)

CHANGES = {
    "0.2.0": {
        f"saved > {moment} > coach > player": _PLAYER
        for moment in ("opened", "played out", "next round")
    }
}
