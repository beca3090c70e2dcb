"""Changes to what is saved, and corrections of what was computed from it."""

from tests.promises.changes import Estimate


def _play(*parts):
    return dict(zip(("hand", "upcard", "true_count", "at_or_above", "below"), parts, strict=True))


# Records spell out their player, and an older Upcard must refuse them rather than misread them.
_FORMAT_2 = {"records > format": 2}

CHANGES = {
    "0.1.0": {
        **_FORMAT_2,
        # It weighed only two-card hands, which put 16 against a ten at +1.
        "saved > indices > first": [
            _play("hard 16", "10", 0, "stand", "hit"),
            _play("pair 10", "6", 4, "split", "stand"),
            _play("pair 10", "5", 5, "split", "stand"),
        ],
        # It added the three rounds of the house game to the chips: its figures without them.
        "saved > review > cost": 27.484230452934245,
        "saved > review > net": -60.0,
        "saved > review > expected_basic": -0.685388365395266,
        "saved > review > luck_range": 64.03124237432849,
        # Values between the counts that are solved are now read off a curve.
        "saved > review > luck": Estimate(-32.4512, 0.0005),
        "saved > review > count_worth": Estimate(0.6208, 0.0005),
    },
    "0.2.0": {
        **_FORMAT_2,
        **{
            f"saved > indices > first > {place} > worth": Estimate(worth, 0.0005)
            for place, worth in enumerate([0.1065, 0.0802, 0.0785])
        },
    },
}
