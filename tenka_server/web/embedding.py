"""What other sites load."""

from starlette.routing import Route

from tenka_server.web.relay import Relay


def embedding_routes(relay: Relay) -> list[Route]:
    return []
