"""Live rooms: append to their logs, fan out what happened, catch up, and run what is due."""
