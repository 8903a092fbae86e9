"""A seat's channels, and a room's webhook."""

from tenka_server.web.operations import Operations

operations = Operations()
