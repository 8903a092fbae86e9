"""What a room is and what it decides, with no I/O.

A command is a function of a room and the time. It returns events, or raises `Refusal`. Each topic's file holds its
commands and the events that they log, and `events.after` gives the room that those events make.
"""

# Importing a topic registers its events, so that any log can be read.
from tenka_server.rooms import chat, clocks, ending, lobby, opening, outbox, play, seats, stand_ins

__all__ = ["chat", "clocks", "ending", "lobby", "opening", "outbox", "play", "seats", "stand_ins"]
