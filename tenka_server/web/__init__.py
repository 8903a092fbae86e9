"""The relay's edge: routes, the socket, pages and limits."""
