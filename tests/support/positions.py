"""Positions set up by hand, for rules that whole games seldom reach."""

from tenka_core import Game


def arranged(game, **fields):
    """Returns the game with some fields replaced. Its log no longer leads to it, so it can't be saved."""
    draft = game._draft()
    for name, value in fields.items():
        setattr(draft, name, value)
    draft.__class__ = Game
    return draft
