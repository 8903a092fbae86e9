"""`tenka verify`."""

from typing import Annotated

import typer

from tenka_server.cli.files import open_game
from tenka_server.cli.terminal import printable

app = typer.Typer()


@app.command()
def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A sealed game's export, or - for standard input.")],
) -> None:
    """Check that every die and card of a sealed game follows from its secret."""
    import tenka_core

    game = open_game(file, tenka_core.verify)
    assert game.seal is not None
    names = [game.table.player_name(seat) for seat in range(len(game.hands))]
    winners = ", ".join(names[seat] for seat in game.winners)
    lines = [
        f"Verified: the deal and every die and card of {game.move_count} moves follow from the secret.",
        f"Result: won by {winners}." if game.over else f"Result: unfinished, in round {game.round}.",
        "A file holds only the board. Its room tells of any resignation, forfeit, walkover or ruling.",
        "This is the real game only if the commitment, and your value, are the ones that you saw before it began.",
        f"Commitment: {tenka_core.commitment(game.seal.secret)}",
        *(f"Value of {name}: {value or 'none'}" for name, value in zip(names, game.seal.values, strict=True)),
    ]
    print(printable("\n".join(lines)), flush=True)
