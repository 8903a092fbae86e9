"""A person at one of the engines, who uses its real pointer and keys."""

import json

from tests.other_browsers.engines import until
from tests.support.table_player import AIM, LOOK

_WATCH_FAULTS = """window.faults ??= (() => {
  const faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  return faults;
})()"""
_CENTRE = """(selector) => {
  const node = [...document.querySelectorAll(selector)].findLast((each) => !each.disabled && each.offsetWidth);
  if (!node) return null;
  node.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = node.getBoundingClientRect();
  const at = [left + width / 2, top + height / 2];
  return node.contains(document.elementFromPoint(...at)) ? at : null;
}"""


class Visitor:
    """Screenshots go in `folder`."""

    def __init__(self, engine, folder):
        self.engine, self.folder = engine, folder

    def faults(self):
        """The script errors and breaches of the security policy since this page was first asked."""
        return self.engine.run(_WATCH_FAULTS)

    def photograph(self, name):
        self.engine.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        (self.folder / f"{name}.png").write_bytes(self.engine.picture())
        assert self.engine.run("document.documentElement.scrollWidth <= innerWidth")
        assert self.faults() == []

    def sees(self, text):
        until(lambda: text in self.engine.run("document.body?.innerText ?? ''"))

    def find(self, selector):
        """Waits until the element can be pressed, and returns its centre."""
        return until(lambda: self.engine.run(f"({_CENTRE})({json.dumps(selector)})"))

    def stroke(self, *points):
        """Presses at the first point, and lifts at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in points)
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.engine.act({"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": steps})

    def press(self, *names):
        for name in names:
            self.stroke(self.find(f'[data-do="{name}"], [data-act="{name}"]'))

    def keys(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.engine.act({"type": "key", "id": "keyboard", "actions": steps})

    def write(self, name, text):
        self.stroke(self.find(f'[name="{name}"]'))
        self.keys(text)

    def choose(self, name, value):
        """A list of options opens outside the page, where a driver can't press."""
        self.find(f'[name="{name}"]')
        node = f"document.querySelector('[name={name}]')"
        self.engine.run(f"({node}.value = '{value}', {node}.dispatchEvent(new Event('change', {{ bubbles: true }})))")

    def look(self):
        return self.engine.run(f"[...document.querySelectorAll('.tk-root')].map({LOOK})[0] ?? {{ lands: [] }}")

    def when(self, condition):
        """Returns the first look at the table that meets the condition."""
        return until(lambda: (seen := self.look())["lands"] and condition(seen) and seen)

    def place_of(self, territory):
        return self.engine.run(f"({AIM})(document.querySelector('[data-territory=\"{territory}\"]'))")

    def tap(self, light, pick):
        """Taps the land that `pick`, which is min or max, chooses by armies from those lit."""
        lands = self.when(lambda seen: any(land["light"] == light for land in seen["lands"]))["lands"]
        land = pick((land for land in lands if land["light"] == light), key=lambda land: land["armies"])
        self.stroke(self.place_of(land["t"]))

    def step(self, *names):
        """Presses buttons that end in a move, and returns the table once the move is shown."""
        before = self.look()["moves"]
        self.press(*names)
        return self.when(lambda seen: seen["moves"] != before)

    def end(self, act):
        """Ends a part of the turn. The table ignores the second press of a double click, so it may take another."""
        before = self.look()["moves"]

        def ended():
            seen = self.look()
            if seen["moves"] != before:
                return True
            if seen["turn"] == "mine" and (offered := {act, "anyway"} & set(seen["acts"])):
                self.press(*offered)
            return False

        until(ended)

    def play_turn(self, on_attack=lambda: None):
        """Trades if it can, piles its armies on its strongest land, and fights one battle."""
        while "trade" in self.when(lambda seen: seen["turn"] == "mine")["acts"]:
            self.step("trade")
        self.tap("hint", max)
        self.step("rest", "confirm")
        if any(land["light"] == "hint" for land in self.look()["lands"]):
            self.tap("hint", max)
            self.tap("reach", min)
            self.find("[data-act=blitz]")
            on_attack()
            if self.step("blitz")["phase"] == "occupy":
                self.step("move")
        self.end("endAttack")
        self.end("endTurn")
