"""Another site, whose pages embed a relay's rooms."""

import re
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser.pages.devices import Phone

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs/embedding.md").read_text("utf-8")
DESK = {"viewport": {"width": 1100, "height": 900}}
NARROW = {"viewport": {"width": 300, "height": 700}, "is_mobile": True}

RECORD = """
window.heard = [];
const types = "created joined started move turn your-turn over rematch error change".split(" ");
for (const type of types) {
  addEventListener(`tenka-${type}`, ({ target, detail }) => heard.push({ type, id: target.id, detail }));
}
addEventListener("message", ({ data, origin }) => heard.push({ ...data, type: data.type.slice(6), id: origin }));
"""


def example(heading, nth=0):
    """Returns a block of code from under a heading of the guide."""
    return re.findall(r"```\w*\n(.*?)```", GUIDE.split(f" {heading}\n")[1], re.DOTALL)[nth]


class Host:
    """Serves whatever a test puts on it, under any name in .test."""

    def __init__(self):
        files = self.files = {}

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body, headers = files.get(self.path, (None, {}))
                self.send_response(404 if body is None else 200)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((body or "").encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def file(self, body, kind, headers=None):
        path = f"/{secrets.token_hex(4)}"
        self.files[path] = (body, {"Content-Type": f"{kind}; charset=utf-8", **(headers or {})})
        return path

    def page(self, body, *, css="", policy=None, name="site.test"):
        head = '<!doctype html><html lang="en"><title>A site</title><meta name="viewport" content="width=device-width">'
        head += f'<link rel="stylesheet" href="{self.file("body{margin:0}" + css, "text/css")}">'
        headers = {"Content-Security-Policy": policy} if policy else {}
        return f"http://{name}:{self.port}{self.file(head + '<body>' + body, 'text/html', headers)}"

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Visitor(Phone):
    """A visitor to the site, who hears what its page hears."""

    def heard(self, kind, tag=None):
        events = self.page.evaluate("heard")
        return [event["detail"] for event in events if event["type"] == kind and tag in (None, event["id"])]

    def hears(self, kind, tag=None):
        """Waits for an event, and returns the latest of its kind."""
        self.page.evaluate(
            """async ([kind, tag]) => {
              const until = Date.now() + 30000;
              while (Date.now() < until && !heard.some(({ type, id }) => type === kind && (!tag || id === tag))) {
                await new Promise(requestAnimationFrame);
              }
            }""",
            [kind, tag],
        )
        assert self.heard(kind, tag), self.page.evaluate("heard")
        return self.heard(kind, tag)[-1]

    def set(self, tag, **attributes):
        self.page.locator(tag).evaluate(
            """(tag, given) => Object.entries(given).forEach(([name, value]) =>
              value === null ? tag.removeAttribute(name) : tag.setAttribute(name, value))""",
            attributes,
        )


def script(site):
    return f'<script type="module" src="{site.url}/embed.js"></script>'
