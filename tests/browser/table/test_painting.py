"""What the table fetches late, and the order in which it paints."""

from playwright.sync_api import expect

# What is on show once a click has been handled, and again after the next frames.
CLICK = """async (selector) => {
  const look = () => ({
    chosen: box.querySelectorAll("[data-territory][data-light=chosen]").length,
    cancel: !!box.querySelector("[data-act=cancel]"),
    dice: box.querySelectorAll(".tk-tray .tk-tumble").length > 0,
    moves: Number(box.querySelector(".tk-root").dataset.moves),
  });
  box.querySelector(selector).click();
  await null;
  const [first, die] = [look(), box.querySelector(".tk-tray .tk-die")];
  while (JSON.stringify(look()) === JSON.stringify(first)) await new Promise(requestAnimationFrame);
  return [first, look(), die?.isConnected];
}"""


def test_a_tap_is_answered_on_the_map_or_by_the_dice_and_the_rest_follows(open_page):
    page = open_page(motion="no-preference")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    assert page.evaluate("(seat(gameAt(), [1]), box.querySelectorAll('[data-territory]').length)") == 42
    assert page.evaluate("!performance.getEntriesByType('resource').some(({name}) => name.endsWith('/battles.js'))")

    page.evaluate("room.play(['p', 1, 4])")
    expect(page.locator("[data-act=endAttack]")).to_be_visible()
    assert "battles.js" in fetched
    first, then, _ = page.evaluate(CLICK, '[data-territory="1"]')
    assert (first["chosen"], first["cancel"], then["cancel"]) == (1, False, True)

    page.locator('[data-territory="0"]').dispatch_event("click")
    expect(page.locator("[data-act=dice1]")).to_be_visible()
    first, then, same_dice = page.evaluate(CLICK, "[data-act=dice1]")
    assert (first["dice"], first["moves"], then["moves"], same_dice) == (True, 1, 2, True)


def test_an_untouched_table_fetches_its_battles_within_three_seconds(open_page):
    page = open_page()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate("seat(gameAt(), [1])")
    with page.expect_request("**/battles.js"):
        page.clock.run_for(3000)
