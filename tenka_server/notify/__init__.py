"""Push, email and webhooks: the ways that a room's notices leave the relay."""
