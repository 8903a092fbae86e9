"""`tenka review`."""

import json
import sys
from functools import partial
from typing import Annotated

import typer

from tenka_server.cli.failure import CommandError
from tenka_server.cli.files import open_game
from tenka_server.cli.terminal import printable

app = typer.Typer()


@app.command()
def review(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A finished game, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures, as the API gives them.")] = False,
    lang: Annotated[str, typer.Option(metavar="TAG", help="The language of the text, such as ja.")] = "en",
) -> None:
    """Show how the chances moved in a finished game, and how much of that was dice."""
    from tenka_core import load
    from tenka_core import review as reviewing
    from tenka_core.locales import LANGUAGES, match_language, say, words
    from tenka_core.review.text import to_text

    if (language := match_language(lang)) is None:
        raise typer.BadParameter(f"{lang!r} is not one of {', '.join(LANGUAGES)}.", param_hint="'--lang'")
    game = open_game(file, partial(load, read_only=True, max_moves=reviewing.MAX_MOVES), language)
    if not game.over:
        raise CommandError(say(words(language, "refusals")["reviewUnfinished"], round=game.round))
    found = reviewing.review(game)
    written = json.dumps(found) + "\n" if as_json else to_text(game.table, found, language)
    sys.stdout.write(printable(written) if sys.stdout.isatty() else written)
    sys.stdout.flush()
