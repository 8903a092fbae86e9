"""Fits the weights behind `win_chances` to self-play. Run `python -m scripts.chances`."""
