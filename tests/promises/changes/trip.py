from tests.promises.changes import GONE

CHANGES = {
    "0.2.0": {
        # None stands for the same default, which the use now holds for every front end.
        "flags > upcard trip > --bankroll": "value = None",
        "flags > upcard trip > --rounds-per-hour": "value = None",
        "arguments > trip > bankroll": "keyword = None",
        "arguments > trip > bet": "keyword = None",
        "arguments > trip > rounds_per_hour": "keyword = None",
        "arguments > trip > progression": "keyword = None",
        # Every report has one shape, in which the answer is one text.
        "routes > POST /api/trip 200 > $ > answer": "str",
        "routes > POST /api/trip 200 > $.answer": GONE,
    }
}
