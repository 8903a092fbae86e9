import json
import os
import socket
import sqlite3
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from tenka_core.locales import words
from tests.browser.embed.hosting import ROOT, example
from tests.support.redis_servers import wait_until
from tests.support.served_relay import SITE_KEY


@pytest.fixture
def club(site, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        env = {
            "TENKA_SITE_KEY": SITE_KEY,
            "CLUB_RELAY": site.relay.url,
            "CLUB_RELAY_FOR_BROWSERS": site.url,
            "CLUB_URL": url,
        }
        command = [sys.executable, "-m", "uvicorn", "--app-dir", ROOT / "examples/site", "app:app"]
        process = subprocess.Popen(
            [*command, "--fd", str(listener.fileno())], env=os.environ | env, cwd=tmp_path, pass_fds=[listener.fileno()]
        )
    yield url
    process.kill()
    process.wait()


def sign_up(visit, club, name):
    member = visit(club)
    member.page.get_by_label("Your name").fill(name)
    member.page.get_by_role("button").click()
    member.sees(f"{name}, wins: 0")
    return member


def test_strangers_fill_a_posted_table_and_its_result_is_recorded_from_signed_calls_alone(site, club, visit, tmp_path):
    ann, ben = sign_up(visit, club, "Ann"), sign_up(visit, club, "<Ben>")
    ben.page.get_by_label("Title").fill("<i>Friday</i>")
    ben.page.get_by_role("button", name="Post a table").click()
    ben.sees("The game starts as soon as every seat is taken.")
    ben.sees("<i>Friday</i>")
    expect(ben.page.get_by_text("host")).to_have_count(0)
    ben_seat = ben.hears("joined")
    room = ben_seat["room"]
    assert site.http.post(f"/rooms/{room}/seats", json={"name": "Eve"}).status_code == 403
    ann.page.reload()
    ann.page.get_by_role("button", name="Sit down").click()
    ann_seat = ann.hears("joined")
    ann.hears("started")
    assert (ben_seat["seat"], ann_seat["seat"], site.view(room)["url"]) == (0, 1, ann.page.url)
    assert 'token=""' in httpx.get(ann.page.url, trust_env=False).text
    assert (ben, ann)[site.view(room)["toPlay"]].table.play_turn(attacks=0)

    stranger = visit(f"{ann.page.url}?move=1#{ann_seat['token']}")
    assert stranger.hears("joined")["seat"] == 1
    stranger.turn_is("replay")
    assert stranger.table.moves_shown() == 1

    forged = json.loads(example("Webhooks"))
    forged["data"]["id"] = site.view(room, SITE_KEY)["id"]
    headers = {"webhook-id": "1", "webhook-timestamp": str(site.view(room)["now"] // 1000)}
    answer = httpx.post(
        f"{club}/webhook", json=forged, headers=headers | {"webhook-signature": "v1,AAAA"}, trust_env=False
    )
    assert answer.status_code == 401

    site.call("POST", f"/rooms/{room}/seats/0/resign", ben_seat["token"])
    assert ben.hears("over")["winners"] == [1]
    for player in (ann, ben):
        expect(player.page.locator("[data-proof=verified]")).to_contain_text(words("en", "room")["proof.ownValue"])
    records = sqlite3.connect(tmp_path / "club.db")
    wait_until(lambda: records.execute("select result from games").fetchall()[0][0])
    records.close()
    ann.page.goto(club)
    expect(ann.page.locator("body")).to_contain_text("<i>Friday</i>: Ann won")
    ann.sees("Ann, wins: 1")
    ann.sees("<Ben>, wins: 0")

    # A challenge reserves both seats. The tag keeps the site's token, so it works again on the next visit.
    ben.page.go_back()
    ben.page.get_by_role("button", name="Play Ann").click()
    ben.press("accept")
    ben.sees("Waiting for Ann to accept.")
    ben.page.reload()
    ann.page.reload()
    ann.page.get_by_role("link", name="<Ben> against Ann").click()
    ann.press("accept")
    duel = ben.hears("started")["room"]
    assert duel != room and all(site.view(duel)["sealed"]["values"])
    assert ben.heard("error") == []
