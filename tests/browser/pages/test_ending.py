import json

import pytest
from playwright.sync_api import expect

# Rewrites each frame that the page hears, as a cheating relay would have sent it.
RIG = """
const hear = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage").set;
Object.defineProperty(WebSocket.prototype, "onmessage", { set(listener) {
  hear.call(this, listener && (({ data }) => {
    const frame = JSON.parse(data);
    const { sealed, reveals } = frame;
    %s
    listener({ data: JSON.stringify(frame) });
  }));
}});
"""


def sealed_game(site, phone, before=None):
    """Ann joins by phone, and plays Ben. Returns her phone, the room and both tokens."""
    made = site.room(seats=2, sealed=True, rounds=10)
    room = made["room"]
    ann = phone(made["url"], before=before)
    ann.join("Ann")
    tokens = [ann.address()[1], site.call("POST", f"/rooms/{room}/seats", body={"name": "Ben"})["token"]]
    site.call("POST", f"/rooms/{room}/start", made["hostToken"])
    expect(ann.table.root).to_be_visible()
    return ann, made, tokens


def test_a_sealed_game_is_verified_and_its_rematch_gets_a_new_value(site, phone):
    ann, made, tokens = sealed_game(site, phone)
    room = made["room"]
    site.pass_turns(room, tokens, until=lambda view: view["toPlay"] == 0)
    ann.table.play_turn(attacks=2)
    site.wait_for(room, lambda view: view["toPlay"] == 1)
    site.pass_turns(room, tokens)
    ann.sees("Verified")
    ann.sees("before this device added its own")
    ann.is_accessible()

    ben = phone(f"{made['url']}#{tokens[1]}")
    ben.sees("added no random value")
    television = phone(f"{made['url']}?tv")
    television.sees("Verified")
    ann.press("rematch")
    ben.sees("Join the rematch")
    ben.close_sheet()
    ben.press("join")
    for player in (ann, ben, television):
        expect(player.table.root).to_have_attribute("data-moves", "0")
    rematch = site.view(*ben.address())
    assert rematch["room"] == ann.address()[0] == site.view(room)["rematch"]
    assert all(rematch["sealed"]["values"]) and site.view(room)["sealed"]["values"][0] not in json.dumps(rematch)


@pytest.mark.parametrize(
    ("cheat", "sentence"),
    [
        ("if (sealed && !sealed.secret) sealed.commitment = 'a'.repeat(64);", "not the one that it first showed"),
        ("if (sealed?.secret) sealed.values[0] = null;", "was not used"),
        # Only the die shown live is false. The last view tells the true one.
        ("for (const { dice } of Object.values(reveals ?? {})) dice[0][0][0] = (dice[0][0][0] % 6) + 1;", "Move 2 "),
    ],
    ids=["hash", "value", "die"],
)
def test_a_cheating_relay_is_caught_and_the_page_says_how(site, phone, cheat, sentence):
    ann, made, tokens = sealed_game(site, phone, RIG % cheat)
    room = made["room"]
    token = tokens[site.view(room)["toPlay"]]
    for at, kind in enumerate("pa"):
        moves = [move for move in site.view(room, token)["legal"] if move[0] == kind]
        site.call("POST", f"/rooms/{room}/moves", token, [at, moves[-1 if kind == "p" else 0]])
    expect(ann.table.root).to_have_attribute("data-moves", "2")
    site.call("POST", f"/rooms/{room}/close", made["hostToken"])
    expect(ann.page.locator("[data-proof=failed]")).to_contain_text(sentence)
