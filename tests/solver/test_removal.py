"""Effects of removal and the systems' correlations, against the published figures."""

import json

import pytest

from tests.support import load, run
from upcard.analysis import compare_counts, rate_count

GRIFFINS = "1D S17 NDAS"
PUBLISHED = load("counting.json")


def test_effects_of_removal_are_griffins():
    effects = [effect * 100 for effect in rate_count("hi-lo", GRIFFINS).effects]
    assert effects == pytest.approx(PUBLISHED["effects_of_removal_percent"], abs=0.025)


def test_correlations_are_the_published():
    ratings = {rating.name: rating for rating in compare_counts(GRIFFINS)}
    assert ratings.keys() == PUBLISHED["correlations"].keys()
    for name, published in PUBLISHED["correlations"].items():
        found = ratings[name].betting_correlation, ratings[name].insurance_correlation
        assert found == pytest.approx(published, abs=0.012), name


def test_the_command_rates_own_unbalanced_tags():
    tags = "-1 1 1 1 1 1 1 0 0 -1"
    found = json.loads(run("count", tags, "--start", "0", "--rules", GRIFFINS, "--json").stdout)
    ko = rate_count("ko", GRIFFINS)
    assert found["effects"] == pytest.approx(ko.effects)
    assert found["betting_correlation"] == pytest.approx(ko.betting_correlation)
