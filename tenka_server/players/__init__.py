"""The player, as a kind of log: one person's devices, which seats are theirs, and how their finished games went.

How a game stands is never kept here. It is read from the room when someone asks, so a move writes to no player's log.
Nothing in this package does I/O, and it knows rooms and clubs only by their codes.
"""
