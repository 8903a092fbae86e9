"""Players in memory, and the effects that go between them and their rooms."""
