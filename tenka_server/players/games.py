"""Which seats are a player's, as their rooms report them, and the results of those that have finished."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import inbox
from tenka_server.players.player import ROOM_CHANNEL, Game, Player, PlayerEvent

MOST_GAMES = 200
# Earlier finished games are left to the record.
_FINISHED_LISTED = 50
# A seat only moves up this order, so a report that comes late or twice is known by its stage.
_ORDER = {"lobby": 0, "playing": 1, "ended": 2, "left": 3, "replaced": 3}


@dataclass
class SeatReported(PlayerEvent):
    """A room says what stage the player's seat has reached. `result` comes with the end of a game that had begun."""

    kind = "seatReported"

    room: str
    link: str
    stage: str
    title: str | None = None
    result: dict[str, Any] | None = None

    def apply(self, player: Player) -> None:
        earlier = player.games.get((self.room, self.link))
        hidden = bool(earlier and earlier.hidden)
        game = Game(self.room, self.stage, self.time, self.title, hidden)
        if earlier is None and game.is_held:  # The player has a seat there again, so its loss is news no more.
            lost_here = [(key, old) for key, old in player.games.items() if old.room == self.room and not old.is_held]
            player.games = {**player.games, **{key: old._replace(hidden=True) for key, old in lost_here}}
        player.games = {**player.games, (self.room, self.link): game}
        if self.result:
            player.results = {**player.results, (self.room, self.result["you"]): {"room": self.room, **self.result}}
        elif self.stage == "left" and not any(old.room == self.room and old.is_held for old in player.games.values()):
            # After its end, a game is left only by someone who says that the seat was never theirs.
            player.results = {key: result for key, result in player.results.items() if key[0] != self.room}
        # A room that is new to the list may have tokens of a device that was signed out before it was on the list.
        # Nor has it heard of the player's channels.
        is_behind = earlier is None and game.is_held and (player.signed_out or player.inbox.number)
        if is_behind or (self.stage == "playing" and player.vacation.until > self.time):
            player.owe(ROOM_CHANNEL, [self.room], self.time)
        if self.stage == "replaced" and player.inbox.channels:
            player.owe(inbox.LOST_SEAT, [self.room], self.time)


@dataclass
class GameHidden(PlayerEvent):
    """The player takes a room off their list, or with `on` false puts it back."""

    kind = "gameHidden"

    room: str
    on: bool = True

    def apply(self, player: Player) -> None:
        changed = _to_hide(player, self.room, self.on)
        player.games = {**player.games, **{key: player.games[key]._replace(hidden=self.on) for key in changed}}


@dataclass
class RoomGone(PlayerEvent):
    """A room has expired or been deleted. Its result stays."""

    kind = "roomGone"
    is_activity = False
    is_upkeep = True

    room: str

    def apply(self, player: Player) -> None:
        player.games = {key: game for key, game in player.games.items() if game.room != self.room}


def hear(player: Player, report: SeatReported) -> list[PlayerEvent]:
    """Takes a room's report, unless the player knows as much already. It is never refused for the limit on games."""
    known = player.games.get((report.room, report.link))
    return [report] if known is None or _ORDER[known.stage] < _ORDER[report.stage] else []


def set_hidden(player: Player, now: int, room: str, hidden: bool) -> list[PlayerEvent]:
    return [GameHidden(now, room, hidden)] if _to_hide(player, room, hidden) else []


def forget_room(player: Player, now: int, room: str) -> list[PlayerEvent]:
    return [RoomGone(now, room)] if has_room(player, room) else []


def has_room(player: Player, room: str) -> bool:
    return any(game.room == room for game in player.games.values())


def has_free_place(player: Player) -> bool:
    return sum(game.is_unfinished and not game.hidden for game in player.games.values()) < MOST_GAMES


def require_free_place(player: Player) -> None:
    """Refuses one more game to a player who has as many unfinished ones as they may."""
    if not has_free_place(player):
        raise Refusal("conflict", "tooManyGames", most=MOST_GAMES)


def listed_rooms(player: Player) -> list[str]:
    """Returns the codes of the rooms on the player's list: all that are unfinished, then the latest to finish."""
    shown = [game for game in player.games.values() if game.is_held and not game.hidden]
    finished = sorted((game for game in shown if not game.is_unfinished), key=lambda game: -game.since)
    unfinished = [game for game in shown if game.is_unfinished]
    return list(dict.fromkeys(game.room for game in (*unfinished, *finished[:_FINISHED_LISTED])))


def lost(player: Player) -> list[Game]:
    """Returns the seats that a host took away, less those that the player has dismissed or has got back."""
    return [game for game in player.games.values() if game.stage == "replaced" and not game.hidden]


def record(player: Player) -> list[Mapping[str, Any]]:
    """Returns how the player's finished games went, the latest first."""
    return sorted(player.results.values(), key=lambda result: -result["ended"])


def _to_hide(player: Player, room: str, hidden: bool) -> list[tuple[str, str]]:
    """Returns the games that hiding a room changes, or that showing it does. A lost seat is never shown again."""
    here = [(key, game) for key, game in player.games.items() if game.room == room]
    return [key for key, game in here if game.hidden != hidden and (hidden or game.is_held)]
