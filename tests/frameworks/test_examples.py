"""Each example is installed from the registry and the packed tarball, built by its own tools, and played."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser  # noqa: F401
from tests.browser.pages.devices import HOST, Site
from tests.support.example_pages import play_example
from tests.support.package import ROOT, pack, run
from tests.support.relay_process import RelayProcess

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    return pack(tmp_path_factory.mktemp("pack"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with RelayProcess(tmp_path_factory.mktemp("relay"), host=HOST) as relay:
        yield Site(relay)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("name", ["html", "react", "vue", "svelte", "angular"])
def test_an_example_builds_from_the_tarball_and_plays(name, tarball, site, browser, tmp_path):  # noqa: F811
    leftovers = shutil.ignore_patterns("node_modules", "dist", "package-lock.json")
    project = shutil.copytree(ROOT / "examples/frameworks" / name, tmp_path / name, ignore=leftovers)
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline", tarball, cwd=project)
    run("npm", "run", "build", "--if-present", cwd=project, env={"NG_CLI_ANALYTICS": "false"})
    play_example(browser, site, project if name == "html" else project / "dist", own_board=name in ("react", "vue"))
    shutil.rmtree(project / "node_modules")
