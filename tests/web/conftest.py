"""Every test here that opens a socket runs twice: as `tenka serve` carries it, and as a mounted application does."""

import inspect
import re

import pytest

from tests.support.served_relay import ServedRelay


def pytest_generate_tests(metafunc):
    if re.search(r"\.(hello|open)\(", inspect.getsource(metafunc.function)):
        metafunc.parametrize("socket_carrier", ["direct", "starlette"], indirect=True)


@pytest.fixture(autouse=True)
def socket_carrier(request, monkeypatch):
    monkeypatch.setattr(ServedRelay, "direct", getattr(request, "param", "direct") == "direct")
