from tests.promises.changes import GONE

_BOTH = {
    # `--indices none` and `plays="none"` say the same.
    "flags > upcard simulate > --no-indices": GONE,
    "arguments > simulate > indices": GONE,
    # A run goes on until its error is small, and the pace follows the other players.
    "flags > upcard simulate > --rounds": "value = None",
    "flags > upcard simulate > --others": "value = None",
    "flags > upcard simulate > --rounds-per-hour": "value = None",
    "arguments > simulate > others": "keyword = None",
    # None stands for the run's own, whose defaults are as they were.
    "arguments > Money > rounds_per_hour": "1 = None",
    "arguments > Money > hours": "2 = None",
    "arguments > Money > risk": "3 = None",
}

CHANGES = {
    "0.1.0": _BOTH,
    "0.2.0": {
        **_BOTH,
        "flags > upcard compare > --no-indices": GONE,
        "flags > upcard compare > --rounds-per-hour": "value = None",
    },
}
