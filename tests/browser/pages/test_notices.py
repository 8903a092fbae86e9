import base64
import json
import re
import socket

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from playwright.sync_api import expect

from tests.browser.pages.devices import TABLE

IPHONE = """
delete window.PushManager;
navigator.standalone = false;
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""
# Subscribing would call the browser maker's push service, so this alone is replaced. Each subscription is numbered.
SUBSCRIBE = """
const [service, keys] = %s;
const held = () => {
  const made = { endpoint: `${service}/${localStorage.held}`, expirationTime: null, keys };
  return localStorage.held ? { ...made, toJSON: () => made } : null;
};
PushManager.prototype.getSubscription = async () => held();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  window.usedKey = applicationServerKey;
  localStorage.held ??= localStorage.made = Number(localStorage.made ?? 0) + 1;
  return held();
};
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
Notification.requestPermission = async () => (localStorage.permission = "granted");
"""


def test_an_address_is_confirmed_and_then_brings_my_games_to_an_empty_browser(post, phone):
    site, inbox = post
    made = site.room(**TABLE, turnSeconds=86400)
    ann = phone(site.link(made, 0))
    ann.table.press("offer")
    ann.sees("only to https sites")
    ann.press("this-game")
    expect(ann.table.button("offer")).to_have_count(0)
    for typed, fault in [("ann", "needs an @"), ("a n@party.test", "before the @"), ("ann@party", "after the @")]:
        ann.field("address").fill(typed)
        ann.press("email-on")
        ann.sees(fault)
    ann.field("address").fill(" Ann@Party.test ")
    ann.press("email-on")
    expect(ann.page.locator("[data-email]")).to_have_attribute("data-email", "unconfirmed")
    ann.is_accessible()
    inbox.next_link()
    ann.press("email-again")
    ann.sees("Sent again to Ann@party.test")
    empty = phone(inbox.next_link())
    # The second tap comes while the first is on its way.
    with empty.page.expect_navigation():
        empty.page.get_by_role("button").evaluate("(button) => { button.click(); setTimeout(() => button.click()) }")
    expect(empty.page.get_by_role("link")).to_have_attribute("href", re.compile(r"#[\w-]{22,}$"))
    ann.sees("Mail goes to")

    empty.page.goto(site.url)
    empty.press("mail-games")
    empty.field("address").fill("ann@party.test")
    empty.press("mail")
    empty.page.goto(inbox.next_link())
    assert site.view(*empty.address())["you"] == 0
    with empty.page.expect_response(re.compile("/seats/0/notices$")):
        empty.page.reload()
    empty.sees("You play")
    expect(empty.table.button("offer")).to_have_count(0)
    ann.press("email-off")
    expect(ann.field("address")).to_be_visible()


def test_a_seat_that_was_asked_for_is_listed_and_says_that_its_mail_has_stopped(post, phone):
    site, inbox = post
    made = site.room()
    site.call("POST", f"/rooms/{made['room']}/host", made["hostToken"], {"seat": 1})
    site.call("PUT", f"/rooms/{made['room']}/seats/0/notices/email", made["tokens"][0], {"address": "ann@party.test"})
    site.http.post(inbox.next_link().replace(site.url, site.relay.url))
    ann = phone(made["url"])
    ann.table.press("offer")
    ann.press("claim-0")
    number = ann.page.locator("[data-claim]").inner_text()
    ann.page.goto(site.url)
    ann.sees("have no answer yet")
    site.call("POST", f"/rooms/{made['room']}/claims/{number}", made["tokens"][1])
    ann.show(True)
    ann.sees("Ben to play")
    ann.page.goto(inbox.next_link())
    ann.press("notices-again", "this-game")
    expect(ann.field("address")).to_be_visible()
    expect(ann.button("notices-again")).to_have_count(0)


@pytest.fixture
def push_service():
    """An address on loopback, and the script that makes a browser subscribe there."""
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    keys = {
        name: base64.urlsafe_b64encode(raw).decode().rstrip("=")
        for name, raw in [("p256dh", point), ("auth", b"a" * 16)]
    }
    with socket.create_server(("127.0.0.1", 0)) as service:
        url = f"http://127.0.0.1:{service.getsockname()[1]}"
        yield url, SUBSCRIBE % json.dumps([url, keys])


def endpoints(site, made):
    return sorted(site.call("GET", f"/rooms/{made['room']}/seats/0/notices", made["tokens"][0])["push"])


def test_a_subscription_that_the_browser_lost_is_made_again_unless_push_was_turned_off(post, phone, push_service):
    (site, _), (service, script) = post, push_service
    made = site.room(**TABLE)
    ann = phone(f"{site.relay.url}/r/{made['room']}#{made['tokens'][0]}", before=script)
    ann.menu("notices")
    ann.press("this-game", "push-on")
    ann.sees("On for this device")
    remembers = "Object.values(localStorage).some((value) => value.includes('{}'))".format

    ann.page.evaluate("delete localStorage.held")
    ann.page.reload()
    ann.until(remembers(f"{service}/2"))
    assert endpoints(site, made) == [f"{service}/1", f"{service}/2"]

    site.call("DELETE", f"/rooms/{made['room']}/seats/0/notices/push", made["tokens"][0])
    ann.page.reload()
    ann.until(f"!{remembers(service)}")
    ann.page.evaluate("delete localStorage.held")
    ann.page.reload()
    ann.menu("notices")
    ann.press("this-game")
    expect(ann.button("push-on")).to_be_visible()
    assert (endpoints(site, made), ann.page.evaluate("localStorage.made")) == ([], "2")


def test_push_is_turned_on_and_off_and_an_iphone_is_guided_to_the_home_screen(post, phone, push_service):
    (site, _), (service, script) = post, push_service
    made = site.room(**TABLE, turnSeconds=900)
    secure = f"{site.relay.url}/r/{made['room']}#{made['tokens'][0]}"
    ann = phone(secure, before=script)
    ann.menu("notices")
    ann.press("this-game")
    ann.sees("Turns this short")
    ann.press("push-on")
    ann.sees("On for this device")
    assert ann.page.evaluate("usedKey") == site.call("GET", "/relay")["pushKey"]
    assert endpoints(site, made) == [f"{service}/1"]
    ann.press("push-off")
    expect(ann.button("push-on")).to_be_visible()

    iphone = phone(secure, before=IPHONE)
    iphone.menu("notices")
    iphone.sees("Add to Home Screen")
    iphone.press("this-game", "show-code")
    expect(iphone.page.locator("[data-transfer]")).to_be_visible()
