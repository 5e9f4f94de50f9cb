import os
import socket

import pytest

from kinner.app.workbench import Workbench
from kinner.storage.opening import open_project

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def dead_address():
    """A loopback port that the tests hold and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch, dead_address):
    """No test sees the user's caches, settings or encoders, or reaches a model hub."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("KINNER_HOME", str(home))
    monkeypatch.setenv("HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setenv("HF_ENDPOINT", dead_address)
    return home


@pytest.fixture
def project(tmp_path):
    with open_project(tmp_path / "test.kinner", create=True) as opened:
        yield opened


@pytest.fixture
def bench(project):
    return Workbench(project)
