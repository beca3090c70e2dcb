from tests.promises.changes import GONE

# `chart/plays` has both the plays and the notes.
CHANGES = {
    "0.1.0": {"routes > GET /api/chart/indices 200": GONE},
    "0.2.0": {
        "routes > GET /api/chart/indices 200": GONE,
        "routes > GET /api/chart/index-notes 200": GONE,
    },
}
