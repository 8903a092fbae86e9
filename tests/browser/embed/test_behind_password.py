"""Browsers reach a relay behind a real Caddy that asks for a password of its own."""

import re

from playwright.sync_api import expect

from tests.browser.embed.test_room_tag import seated
from tests.browser.pages.devices import Site
from tests.support.caddy import behind_password, with_login
from tests.support.ports import free_port
from tests.support.relay_process import RelayProcess
from tests.support.served_relay import SITE_KEY


def say(visitor, text):
    visitor.press("chat")
    visitor.field("text").fill(text)
    visitor.press("send")
    expect(visitor.page.get_by_role("log")).to_contain_text(text)


def test_the_pages_work_with_a_password_that_was_given_once(visit, tmp_path):
    address = f"http://127.0.0.1:{free_port()}"
    with (
        RelayProcess(tmp_path, env={"TENKA_PUBLIC_URL": address, "TENKA_SITE_KEY": SITE_KEY}) as relay,
        behind_password(tmp_path, address, relay.port),
    ):
        # This leaves the password with the browser, as its dialog does. Nothing here would answer a second dialog.
        ann = visit(with_login(address))
        ann.field("name").fill("Ann")
        ann.press("create", "add-computer", "start")
        ann.turn_is("mine")
        expect(ann.page.locator(".tp-root")).to_have_attribute("data-link", "socket")
        say(ann, "Hello")
        manifest = ann.context.new_cdp_session(ann.page).send("Page.getAppManifest")
        assert "Tenka" in manifest["data"]
        room, token = ann.address()
        assert ann.page.url == f"{address}/r/{room}#{token}"

        private = Site(relay).call("POST", "/rooms", SITE_KEY, {"players": ["Ben", "Cho"], "spectators": False})
        ann.page.goto(address)
        ann.field("code").fill(private["room"])
        ann.press("enter")
        ann.sees("Only its players")
        ann.page.goto(f"{address}/embed/{room}#{token}")
        say(ann, "Still here")


def test_a_tag_on_another_site_is_given_the_password_in_the_relays_address(site, host, visit, tmp_path):
    address = f"http://127.0.0.1:{free_port()}"
    with behind_password(tmp_path, address, site.relay.port, other_sites=True):
        # From another site, Chromium gives a socket no password, so the tag polls. Its headless shell does give one.
        for name, link in (("127.0.0.1", "socket"), ("site.test", "polling|socket")):
            tag = seated(site.room(), 1, f'relay="{with_login(address)}"')
            ben = visit(host.page(f'<script type="module" src="{address}/embed.js"></script>{tag}', name=name))
            ben.table.move(["p", 1, 4])
            expect(ben.page.locator(".tp-root")).to_have_attribute("data-link", re.compile(f"^({link})$"))
            say(ben, "Hello")


def test_with_no_password_in_the_way_a_token_is_a_bearer_as_every_release_takes_it(site, visit):
    made = site.room()
    ben = visit(site.link(made, 1))
    with ben.page.expect_request("**/chat") as sent:
        say(ben, "Hello")
    headers = sent.value.all_headers()
    assert (headers["authorization"], headers.get("tenka-token")) == (f"Bearer {made['tokens'][1]}", None)
