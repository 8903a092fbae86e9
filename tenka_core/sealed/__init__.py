"""Sealed games: chance that nobody can foresee and anyone can check. docs/sealed.md is the specification."""
