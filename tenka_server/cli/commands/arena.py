"""`tenka arena`: plays computer players against each other."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenka_server.cli.failure import CommandError
from tenka_server.cli.files import open_map

if TYPE_CHECKING:
    from tenka_server.arena import Contest, Result

app = typer.Typer()

_FAULTS_SHOWN = 5


@app.command()
def arena(
    players: Annotated[
        list[str],
        typer.Argument(help="Two to six of: classic, greedy, planner, master, module:function, file.py:function."),
    ],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="Rounded up, so that seats rotate evenly.")] = 200,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The first seed.")] = 1,
    map: Annotated[str, typer.Option(help="A built-in map, or a map file.")] = "world",
    rounds: Annotated[int, typer.Option(help="From 5 to 200.")] = 20,
    placing: Annotated[str, typer.Option(help="auto or hand.")] = "auto",
    cards: Annotated[str, typer.Option(help="rising, fixed or none.")] = "rising",
    goal: Annotated[str, typer.Option(help="world, capitals or missions.")] = "world",
    teams: Annotated[int, typer.Option(help="The size of a team. Teams sit alternately.")] = 0,
    order: Annotated[str, typer.Option(help="classic or even.")] = "classic",
    fortify: Annotated[str, typer.Option(help="joined or adjacent.")] = "joined",
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes.", show_default="one for each core")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
    save: Annotated[Path | None, typer.Option(help="A folder to save every game in.")] = None,
    move_seconds: Annotated[
        float, typer.Option(min=0, help="A player that takes longer over a move forfeits the game. 0 is no limit.")
    ] = 10,
) -> None:
    """Play computer players against each other, and report how often each wins."""
    from tenka_core import Rules, TenkaError
    from tenka_server.arena import Contest, UnknownPlayer, find_player

    try:
        for player in players:
            find_player(player)
        board = open_map(map)
        rules = Rules(cards, goal, teams, order, fortify)
        contest = Contest(tuple(players), seed, board, rounds, placing, rules, save is not None, move_seconds or None)
        contest.deal(0)
        if save:
            save.mkdir(parents=True, exist_ok=True)
        results = _play(contest, games + -games % len(players), jobs or _cores(), save)
    except (UnknownPlayer, TenkaError) as error:
        raise CommandError(str(error)) from None
    except OSError as error:
        raise CommandError(f"{error.filename or 'The arena'} could not be used: {error.strerror}.") from None
    (_print_json if as_json else _print_table)(contest, results)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(contest: Contest, games: int, jobs: int, folder: Path | None) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    from tenka_server.arena import play_all

    console, results, faults = Console(stderr=True), [], 0
    played = play_all(contest, games, jobs)
    for result in track(played, "Playing", games, console=console, transient=True, disable=not console.is_terminal):
        if folder and result.saved:
            name = f"seed-{result.seed}-rotation-{result.number % len(contest.players)}.json"
            (folder / name).write_bytes(result.saved.encode())
            result.saved = None
        for fault in result.faults.values():
            faults += 1
            if faults <= _FAULTS_SHOWN:
                console.out(str(fault), highlight=False)
        results.append(result)
    if faults > _FAULTS_SHOWN:
        console.out(f"There were {faults} faults in all, and --json lists them.", highlight=False)
    return results


def _print_json(contest: Contest, results: list[Result]) -> None:
    from tenka_server.arena import standings

    table, rules = contest.deal(0).table, contest.rules
    report = {
        "games": len(results),
        "seeds": [results[0].seed, results[-1].seed],
        "map": table.map.key,
        "rounds": table.rounds,
        "placing": table.placing,
        "rules": {"cards": rules.cards, "goal": rules.goal, "teams": rules.teams, **rules.to_data()},
        "players": [
            {
                "player": row.player,
                "wins": round(row.wins, 3),
                "rate": round(row.rate, 4),
                "interval": [round(row.low, 4), round(row.high, 4)],
                "msPerMove": round(row.ms_per_move, 4),
                "faults": row.faults,
            }
            for row in standings(contest, results)
        ],
        "faults": [asdict(fault) for result in results for fault in result.faults.values()],
    }
    typer.echo(json.dumps(report, indent=2, ensure_ascii=False))


def _print_table(contest: Contest, results: list[Result]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from tenka_server.arena import standings

    figures = (Column(title, justify="right") for title in ("Wins", "Rate", "95% interval", "ms a move", "Faults"))
    table = Table(Column("Player", overflow="fold"), *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in standings(contest, results):
        wins, interval = f"{row.wins:.1f}".removesuffix(".0"), f"{row.low:.1%} to {row.high:.1%}"
        table.add_row(row.player, wins, f"{row.rate:.1%}", interval, f"{row.ms_per_move:.2f}", str(row.faults))
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(table)
    where = f"{contest.deal(0).table.map.key}, {contest.rounds} rounds"
    console.print(f"{len(results)} games ({where}), seeds {results[0].seed} to {results[-1].seed}, seats rotated.")
