"""The forms that a game is written in: saves that load again, text for people, and CSV."""
