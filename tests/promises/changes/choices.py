"""The default counter is one that a book teaches, and what a person chose is in the store."""

# An exact deck estimate is no longer the default, so it is said.
_PLAYER = (
    '{"indices": "16 v 10 S 1+ H; insurance never", "deck_estimate": "exact", '
    '"rounding": "truncate", "spread": "5-40"}'
)

# A piped game names its rules as every report does.
_PIPE = {
    "pipe > --rules strip --seats 2 --computers 1 --bet 25 > 0": "rules: strip (6D S17 DAS RSA LS)"
}

CHANGES = {
    "0.1.0": _PIPE,
    "0.2.0": _PIPE
    | {
        f"saved > {moment} > coach > player": _PLAYER
        for moment in ("opened", "played out", "next round")
    },
}
