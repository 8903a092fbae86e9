import json
import os
import secrets
import subprocess
from pathlib import Path
from random import Random

import pytest


@pytest.fixture
def fresh():
    """A source that differs on every run. A failure prints the setting that repeats it."""
    seed = int(os.environ.get("TENKA_TEST_SEED") or secrets.randbits(32))
    print(f"Repeat with TENKA_TEST_SEED={seed}")
    return Random(seed)


@pytest.fixture
def javascript():
    """Puts a list of questions of one kind to the JavaScript engine, and returns its answers."""

    def ask(kind, questions):
        done = subprocess.run(
            ["node", str(Path(__file__).with_name("answer.js"))],
            input=json.dumps({"ask": kind, "questions": questions}).encode(),
            capture_output=True,
            timeout=300,
            check=False,
        )
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    return ask
