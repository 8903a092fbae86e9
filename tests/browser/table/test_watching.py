import re

from playwright.sync_api import expect

from tests.support.table_player import TablePlayer

DESK = (1280, 800)
PLAY = "(n) => { while (n--) room.play(); }"


def stop_time(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)


def test_others_moves_are_shown_one_at_a_time_and_a_backlog_is_skipped(open_page):
    page = open_page(motion="no-preference")
    stop_time(page)
    page.evaluate("seat(gameAt(), [])")
    table = TablePlayer(page)
    page.evaluate(PLAY, 5)
    assert table.moves_shown() == 1
    page.clock.run_for(400)
    assert table.moves_shown() == 2
    expect(page.locator(".tk-tray .tk-tumble").first).to_be_attached()
    table.press("skip")
    assert table.moves_shown() == 5

    page.evaluate(PLAY, 200)
    page.clock.run_for(1200)
    assert 150 < table.moves_shown() < 205


def test_reduced_motion_shows_moves_at_once_and_nothing_moves(page):
    page.evaluate("seat(gameAt(), [])")
    page.evaluate(PLAY, 2)
    assert TablePlayer(page).moves_shown() == 2
    expect(page.locator(".tk-tray .tk-die").first).to_be_visible()
    assert page.evaluate("document.getAnimations().filter(({playState}) => playState !== 'paused').length") == 0
    expect(page.locator(".tk-root > [aria-live]")).to_contain_text("Ben attacks")


def test_a_move_touches_only_what_it_changed(page):
    page.evaluate("seat(gameAt(), [])")
    touched = page.evaluate("""async () => {
      const observer = new MutationObserver((all) => changes.push(...all));
      const changes = [];
      observer.observe(box, {subtree: true, childList: true, attributes: true, characterData: true});
      room.play(["p", 1, 1]);
      // The strip follows once the move has been painted.
      await new Promise(setTimeout);
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const parts = changes.map(({target}) => (target.closest ? target : target.parentElement));
      const owners = parts.map((part) => part?.closest("[data-territory],[data-seat]")).filter(Boolean);
      return [...new Set(owners.map(({dataset}) => dataset.territory ?? `seat ${dataset.seat}`))];
    }""")
    assert sorted(touched) == ["1", "seat 1"]


def test_the_players_panel_has_each_seats_figures_and_presence(open_page):
    page = open_page(DESK)
    page.evaluate("seat(gameAt(undefined, {players: ['<b>Ann</b>', 'Ben', '']}), [1])")
    page.evaluate(
        "room.table.show({seats: [{connected: false, note: 'on vacation'}, {connected: true}, {computer: 1}]})"
    )
    rows = page.locator(".tk-players tbody tr")
    expect(rows.locator("th")).to_have_text(["<b>Ann</b>Offline · on vacation", "BenYou · Online", "Player 3Computer"])
    expect(rows.nth(1).locator("td")).to_have_text(["14", "35", "0", "+4"])


def test_a_player_who_is_offline_is_waited_for_unless_a_computer_stands_in(page):
    page.evaluate("seat(gameAt(), [0]); room.table.show({seats: [{}, {connected: false}, {}]})")
    expect(page.locator(".tk-dock")).to_contain_text("Waiting for Ben, who is offline.")
    page.evaluate("room.table.show({seats: [{}, {connected: false, note: 'stand-in'}, {}]})")
    expect(page.locator(".tk-dock")).to_contain_text("Ben is placing armies.")


def test_the_clock_counts_down_and_destroy_leaves_no_timer(open_page):
    page = open_page(motion="no-preference")
    stop_time(page)
    page.evaluate("seat(gameAt(), []); room.table.show({deadline: Date.now() + 90_000})")
    page.clock.run_for(30_000)
    expect(page.get_by_role("timer")).to_have_text("Time left: 1:00")
    fired = page.evaluate("""() => {
      room.table.show({deadline: null});
      const live = new Set();
      for (const kind of ["Timeout", "Interval"]) {
        const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
        window[`set${kind}`] = (...all) => { const id = set(...all); live.add(id); return id; };
        window[`clear${kind}`] = (id) => { live.delete(id); clear(id); };
      }
      room.table.show({deadline: Date.now() + 9000});
      room.table.say("Hello");
      room.play();
      room.play();
      const before = live.size;
      room.table.destroy();
      return [before, live.size, box.children.length];
    }""")
    assert fired == [3, 0, 0]


def test_what_i_missed_names_my_losses_and_plays_back_to_the_game(page):
    lost = page.evaluate("""() => {
      const after = gameAt((g) => g.round === 3 && g.toPlay === 2);
      seat(gameAt((g) => g.round === 4 && g.toPlay === 1), [1]);
      room.table.offerMissed();
      const gone = [...after.owners.keys()].filter((t) => after.owners[t] === 1 && room.game.owners[t] !== 1);
      return [after.moves.length, room.game.moves.length, gone];
    }""")
    since, now, gone = lost
    dialog = page.get_by_role("dialog", name="While you were away")
    expect(dialog).to_contain_text(f"{now - since} moves")
    assert gone
    for territory in gone:
        name = page.locator(f'[data-territory="{territory}"]').get_attribute("aria-label").split(",")[0]
        expect(dialog).to_contain_text(name)

    stop_time(page)
    table = TablePlayer(page)
    table.press("watch")
    expect(table.root).to_have_attribute("data-moves", str(since))
    page.clock.run_for(1000 * (now - since))
    assert (table.moves_shown(), table.look()["turn"]) == (now, "mine")


def test_what_i_missed_reaches_back_past_every_turn_that_a_stand_in_played(page):
    missed = page.evaluate("""() => {
      const since = gameAt((g) => g.round === 1 && g.toPlay === 2).moves.length;
      seat(gameAt((g) => g.round === 6 && g.toPlay === 1), [1]);
      room.table.show({standIns: [[since, room.game.moves.length]]});
      room.table.offerMissed();
      return room.game.moves.length - since;
    }""")
    assert missed > 100
    expect(page.get_by_role("dialog")).to_contain_text(f"{missed} moves")
    expect(page.get_by_role("dialog")).to_contain_text("A computer played 4 turns for you")
    page.evaluate("while (room.game.phase !== 'over') room.play()")
    expect(page.get_by_role("dialog", name="Results")).to_be_visible()


def test_a_waiting_player_is_told_how_soon_they_play(page):
    page.evaluate("seat(gameAt(), [0])")
    expect(page.locator(".tk-dock")).to_contain_text("You play in 2 turns.")
    page.evaluate("while (room.game.toPlay === 1) room.play()")
    expect(page.locator(".tk-dock")).to_contain_text("You play next.")


def test_the_side_columns_record_keeps_in_step_with_the_replay(open_page):
    page = open_page(DESK)
    page.evaluate("seat(gameAt((g) => g.round === 5), [])")
    log = page.locator(".tk-side .tk-log")
    expect(log).to_contain_text("Round 4 of 10")
    page.evaluate("room.table.replay({at: 1})")
    expect(log.locator("p")).to_have_text(["Round 1 of 10", re.compile("^Ben places 4")])
    page.get_by_role("button", name="Back to the game").click()
    expect(log).to_contain_text("Round 4 of 10")


def test_the_ending_says_who_won_and_why_with_charts_and_the_pages_buttons(page):
    page.evaluate("seat(gameAt(() => false), [0]); room.table.slots.end.append('Rematch')")
    dialog = page.get_by_role("dialog", name="Results")
    expect(dialog.get_by_role("heading", level=3).first).to_have_text("Ben wins!")
    lands = page.evaluate("room.game.owners.filter((owner) => owner === 1).length")
    expect(dialog).to_contain_text("Every rival" if lands == 42 else f"The most lands after 10 rounds: {lands}.")
    expect(dialog).to_contain_text("Rematch")
    spoken = dialog.get_by_role("img", name="Lands by round").get_attribute("aria-label")
    bens = spoken.split("Ben: ")[1].split(".")[0].split(", ")
    assert (bens[0], bens[-1], len(bens)) == ("14", str(lands), page.evaluate("room.game.round") + 1)


def test_a_television_has_no_buttons(open_page):
    page = open_page((1920, 1080))
    page.evaluate("seat(gameAt((g) => g.round === 2), [], {tv: true})")
    expect(page.locator(".tk-log")).to_contain_text("attacks")
    expect(page.get_by_role("button")).to_have_count(0)
