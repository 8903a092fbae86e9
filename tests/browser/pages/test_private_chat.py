from playwright.sync_api import expect


def test_a_line_goes_to_the_team_or_to_chosen_people_and_never_turns_public_by_itself(site, phone):
    made = site.room(players=["Ann", "Ben", "Cho", "Dee"], seed=2026, rules={"teams": 2})
    room, tokens = made["room"], made["tokens"]

    def heard(seat):
        return [line["text"] for line in site.view(room, None if seat is None else tokens[seat])["chat"]]

    def send(text):
        ann.field("text").fill(text)
        ann.press("send")

    ann = phone(site.link(made, 0))
    ann.press("chat")
    ann.field("to").select_option(label="My team")
    send("Hold Asia")
    expect(ann.page.locator(".tp-said.tp-private")).to_contain_text("Only to Cho")

    ann.field("to").select_option(label="Several people…")
    send("A truce?")
    ann.sees("Choose who gets this message.")
    site.call("POST", f"/rooms/{room}/chat", tokens[1], {"text": "Talk to us", "to": [0, 3]})
    ann.press("reply")
    expect(ann.field("text")).to_have_attribute("placeholder", "Only to Ben and Dee")
    send("A truce?!")
    expect(ann.page.locator(".tp-said")).to_have_count(3)
    ann.is_accessible()
    assert [heard(seat) for seat in (2, 3, None)] == [["Hold Asia"], ["Talk to us", "A truce?!"], []]

    host = phone(f"{made['url']}#{made['hostToken']}")
    host.menu("host")
    host.field("privateChat").tap()
    site.wait_for(room, lambda view: not view["privateChat"])
    ann.close_sheet()
    ann.page.reload()
    ann.press("chat")
    send("Still between us")
    ann.sees("Private messages are turned off")
    expect(ann.field("text")).to_have_value("Still between us")
    assert heard(None) == []
