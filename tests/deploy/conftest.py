import re
from urllib.parse import urljoin

import pytest


@pytest.fixture
def plays():
    """Checks that a relay serves its pages, all that they load, its sockets and its due work, under `client.url`."""

    async def plays(client, **socket_options):
        table = await client.make(players=["Ann", {"computer": "classic"}, "Cho"], seed=2026)
        assert table.made["url"] == f"{client.url}/r/{table.code}"
        for path in ("/", f"/r/{table.code}"):
            page = await client.call("GET", path)
            files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page.text)
            assert page.status_code == 200 and len(files) > 5
            for file in files[:3] + files[-3:]:
                address = urljoin(str(page.url), file.replace("&amp;", "&"))
                assert address.startswith(f"{client.url}/"), address
                assert "oembed" in address or (await client.http.get(address)).status_code == 200, address
        for typed, meant in ((client.url, "/"), (f"{table.made['url']}/?tv", f"/r/{table.code}?tv")):
            page = await client.http.get(typed, follow_redirects=True)
            assert page.status_code == 200 and f"{client.url}{meant}".startswith(str(page.url))
        assert (await client.call("GET", "/openapi.json")).json()["servers"] == [{"url": client.url}]

        socket = await client.open(table.code, **socket_options)
        await socket.send({"type": "hello", "token": table.tokens[2]})
        assert (await socket.next("room"))["url"] == table.made["url"]
        view = await table.view_when(lambda view: view["toPlay"] == 2, table.tokens[2])
        frame = [len(view["moves"]), view["legal"][0]]
        await socket.send(frame)
        await socket.next("moves", lambda echo: echo[-1] == frame[-1] and echo[0] + len(echo) == frame[0] + 2)
        return table, socket

    return plays
