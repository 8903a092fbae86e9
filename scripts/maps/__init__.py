"""Draws the built-in maps from Natural Earth."""
