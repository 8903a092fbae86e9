"""Clubs in memory, and what passes between a club, its rooms and its players."""
