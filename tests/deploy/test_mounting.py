import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tenka_server import Settings, create_app
from tests.support.players import Client, until
from tests.support.redis_servers import free_port
from tests.support.served_relay import ServedRelay


@pytest.mark.parametrize("factory", ["in_fastapi", "in_starlette_with_no_lifespan"])
async def test_a_mounted_relay_plays_and_stops_with_its_site(tmp_path, plays, factory):
    port, log = free_port(), tmp_path / "site.log"
    command = [sys.executable, "-m", "uvicorn", "--factory", f"host_sites:{factory}", "--port", str(port)]
    env = {name: value for name, value in os.environ.items() if not name.startswith("TENKA_")}
    env |= {"TENKA_DATA": str(tmp_path), "TENKA_COMPUTER_DELAY_MS": "0"}
    with log.open("wb") as output:
        site = subprocess.Popen(command, env=env, cwd=Path(__file__).parent, stdout=output, stderr=output)
    try:
        await until(lambda: "Uvicorn running" in log.read_text() or site.poll() is not None, 90)
        assert (tmp_path / "tenka.sqlite3").exists() == (factory == "in_fastapi"), log.read_text()
        async with Client(f"http://127.0.0.1:{port}/games/tenka") as client:
            assert (await client.http.get(f"http://127.0.0.1:{port}/")).text == "The site"
            table, socket = await plays(client)
            moves = (await table.view())["moves"]
            await client.make(players=[{"computer": "greedy"}] * 2)
            site.terminate()
            assert await socket.close_code() == 1012
        assert site.wait(20) in (0, -signal.SIGTERM)
    finally:
        site.kill()
        site.wait()
    assert not [word for word in ("Traceback", "ERROR", "never", "destroyed") if word in log.read_text()], (
        log.read_text()
    )
    async with ServedRelay(data=tmp_path) as served:
        assert (await table.through(served.client).view())["moves"] == moves


async def test_a_mounted_relay_that_cannot_start_says_why_in_the_log_and_tries_again(tmp_path, caplog):
    app = create_app(Settings(data=tmp_path))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://site.test") as client:
        async with ServedRelay(data=tmp_path):
            assert (await client.get("/healthz")).status_code == 503
        assert "The relay did not start" in caplog.text
        assert (await client.get("/healthz")).status_code == 200
    async with app.router.lifespan_context(app):
        pass
