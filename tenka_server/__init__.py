"""The Tenka relay."""
