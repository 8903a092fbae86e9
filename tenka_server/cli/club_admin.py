"""What `tenka clubs` does. It writes to the store as a relay does, so running relays see the changes."""

from tenka_server.cli.room_admin import delete_log, public_links, utc
from tenka_server.cli.terminal import printable
from tenka_server.clubs import members
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.names import isolate
from tenka_server.web.relay import Relay


async def list_clubs(relay: Relay) -> None:
    names = sorted([name async for name, _ in relay.store.logs(relay.clubs.kind.name)])
    print(f"{'CLUB':10}{'MEMBERS':>7}{'RESULTS':>9}  {'LAST ACTIVE':22}NAME" if names else "There are no clubs.")
    for name in names:
        (club,) = await relay.hub.look([name])
        relay.hub.logs.pop(name, None)
        if isinstance(club, Refusal):
            facts: str = club.error
        else:
            facts = f"{len(club.current_members):7}{len(club.results):9}  {utc(club.active_at):22}{_text(club.name)}"
        print(f"{name.partition(':')[2]:10}{facts}")


async def show(relay: Relay, code: str) -> None:
    club, links = await relay.club(code).read(), await public_links(relay)
    facts = [
        ("Club", f"{club.code}, {_text(club.name)}, {'public' if club.public else 'for members'}"),
        ("Invitation", f"{links.club(club.code)}#{relay.clubs.invite_of(club)}"),
        ("Games", f"{len(club.playing)} in play, {len(club.results)} ended"),
        ("Last active", utc(club.active_at)),
        ("Expires", utc(None if club.playing else relay.clubs.kind.expires_at(club))),
    ]
    for one in club.current_members:
        facts.append((f"Member {one.id}", f"{_text(one.name)}, player {one.player}{', organiser' * one.organiser}"))
    for contest in club.contests:
        stage = "over" if contest.is_over else f"round {contest.begun} of {len(contest.rounds)}"
        facts.append((f"Contest {contest.id}", f"{_text(contest.title)}, {contest.kind}, {stage}"))
    for label, fact in facts:
        print(f"{label:13}{fact}")


async def promote(relay: Relay, code: str, member: int) -> None:
    club = (await relay.club(code).submit(lambda club, now: members.set_role(club, now, None, member, True))).state
    print(f"{_text(club.member(member).name)} is an organiser of {_text(club.name)}.")


async def delete(relay: Relay, code: str) -> None:
    live = relay.club(code)
    await delete_log(relay, live)
    print(f"Deleted club {live.name.partition(':')[2]}.")


def _text(text: str) -> str:
    return printable(isolate(text))
