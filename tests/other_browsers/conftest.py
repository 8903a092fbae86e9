import contextlib

import pytest

from tests.other_browsers.engines import Firefox, WebKit
from tests.other_browsers.visitor import Visitor


@pytest.fixture(scope="session", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def engine(request, tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield request.param(tmp_path_factory.mktemp("profile"), stack)


@pytest.fixture
def ann(engine, tmp_path):
    """Her screenshots stay in the test's temporary folder."""
    visitor = Visitor(engine, tmp_path)
    yield visitor
    (tmp_path / "last.png").write_bytes(engine.picture())
    assert visitor.faults() == []
