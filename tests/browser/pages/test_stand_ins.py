from playwright.sync_api import expect

from tests.browser.pages.devices import HOST, TABLE, Site
from tests.support.relay_process import RelayProcess


def test_a_turn_that_a_computer_is_playing_is_not_called_mine(phone, tmp_path):
    with RelayProcess(tmp_path, host=HOST, env={"TENKA_COMPUTER_DELAY_MS": "10000"}) as relay:
        site = Site(relay)
        made = site.room(**TABLE)
        ben = phone(site.link(made, 1))
        expect(ben.page).to_have_title("● Your turn · Tenka")
        site.call("POST", f"/rooms/{made['room']}/seats/1/resign", made["tokens"][1])
        ben.sees("A computer is playing for Ben.")
        expect(ben.page).not_to_have_title("● Your turn · Tenka")
        ben.page.goto(site.url)
        ben.sees("You resigned")
        expect(ben.page).to_have_title("Tenka")
