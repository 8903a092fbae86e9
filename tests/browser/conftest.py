import functools
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.static_site import serve_files

ROOT = Path(__file__).parents[2]
UNWANTED = (
    # Each window would load its own toolbar as web pages, which took a third of these tests' time.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
    # This list replaces Playwright's own, of which these matter here.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable"),
    *("HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding"),
    *("AimEnabled", "LensOverlay", "PreconnectToSearch", "ThirdPartyStoragePartitioning"),
)

# A control that has just appeared ignores taps for the length of an animation. Playwright waits that out before it
# taps, so cutting it short changes nothing but the time that a test takes.
SETTLE_AT_ONCE = """{
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    return animate.call(this, frames, options?.id === "tk-settle" ? { ...options, delay: 0 } : options);
  };
}"""


def _new_context(new_context, *, tap_guard=False, **options):
    """Opens a context in which new controls take taps at once, unless the test is of the `tap_guard`."""
    context = new_context(**options)
    if not tap_guard:
        context.add_init_script(SETTLE_AT_ONCE)
    return context


@pytest.fixture(scope="package")
def browser():
    """Chromium, in which any name under .test is loopback: plain http there is no secure context, as on a LAN."""
    # The headless shell is the same engine with no windows around it, and runs these tests a quarter faster.
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    program = os.environ.get("TENKA_TEST_CHROMIUM") or next(filter(None, found), None)
    assert program, "Chromium is not on PATH: run `make test`, or set TENKA_TEST_CHROMIUM."
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=program,
            args=[
                "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-quic",
                "--disable-gpu",
                f"--disable-features={','.join(UNWANTED)}",
                "--no-proxy-server",
            ],
        )
        launched.new_context = functools.partial(_new_context, launched.new_context)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def static_site():
    """The base address, with no closing slash, of a plain file server for the repository."""
    with serve_files(ROOT) as address:
        yield address
