"""What a club may hold. docs/clubs-api.md states these."""

from tenka_server.eventlog.refusal import Refusal

MEMBERS = 500
# Everyone who ever joined keeps a number, since results name them.
MEMBERS_EVER = 5000
GAMES = 50_000
GAMES_IN_PLAY = 2500
CONTESTS = 500
CONTESTS_IN_PLAY = 20
GAMES_IN_A_CONTEST = 5000
# For one entrant of a league, and of one whose rounds are all played at once.
GAMES_EACH = 100
GAMES_AT_ONCE = 63
OPEN_TABLES = 50
OPEN_TABLES_OF_A_MEMBER = 3
# Past this, a club takes only what its games need in order to end.
ENTRIES = 500_000
LIST_BYTES = 256 * 1024
CLUBS_OF_A_PLAYER = 50


def require_space(entries: int) -> None:
    if entries >= ENTRIES:
        raise Refusal("too_large", "clubLogFull")
