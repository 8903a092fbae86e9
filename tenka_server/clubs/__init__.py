"""The club, as a kind of log: its members, its contests and the results of its games. No I/O.

A club knows a room only by its code and a player only by an id. `hub/clubs/` carries what they owe each other.
"""
