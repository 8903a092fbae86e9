"""Who is a friend."""


def friends_of(seats: int, team_size: int) -> tuple[tuple[int, ...], ...]:
    """Returns each seat's side, itself included. Teams sit alternately, so that no team moves twice running."""
    sides = seats // (team_size or 1)
    return tuple(tuple(range(seat % sides, seats, sides)) for seat in range(seats))
