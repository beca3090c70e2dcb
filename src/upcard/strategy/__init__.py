"""The public path of `upcard.strategy.charts`."""
