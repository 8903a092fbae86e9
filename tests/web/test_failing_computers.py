import sys

import pytest

from tenka_server.hub import thinking

RIGGED = """
import time
from tenka_core import Occupy
from tenka_server.hub import thinking
thinking.LEVELS["planner"] = lambda view, random: {}
thinking._serve()
"""


@pytest.mark.parametrize(
    ("fault", "patience", "cause"),
    [("1 / 0", 20, "EOFError"), ("Occupy(999)", 20, "IllegalMove"), ("time.sleep(60)", 0.1, "TimeoutError")],
)
async def test_the_classic_player_moves_for_a_computer_that_fails(served, monkeypatch, caplog, fault, patience, cause):
    monkeypatch.setattr(thinking, "_COMMAND", [sys.executable, "-c", RIGGED.format(fault)])
    monkeypatch.setattr(thinking, "_PATIENCE_SECONDS", patience)
    table = await served.client.make(players=["Ann", {"computer": "planner"}, "Cho"], seed=2026, placing="hand")
    assert len((await table.view_when(lambda view: view["toPlay"] == 2))["moves"]) == 1
    assert f"The planner computer failed ({cause}" in caplog.text
