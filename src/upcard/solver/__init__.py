"""Exact values: of a hand, a round, a chart and a count. `upcard.analysis` is its public face."""
