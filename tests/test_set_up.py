"""run.py's choice of Python and torch, and Kinner without gensim."""

import functools
import http.server
import importlib.util
import os
import socket
import sys
import threading
import tomllib
import zipfile
from pathlib import Path

import pytest

from kinner.core.gensim_build import gensim_advice, mend_source
from kinner.core.messages import UserError
from kinner.core.progress import SILENT
from kinner.core.tagging.vectors import learn_vectors
from kinner.core.transfer.spaces import Doc2VecSpace

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip"]


@pytest.fixture
def run(monkeypatch, tmp_path):
    """run.py, with a pip that has no settings and installs into a scratch folder."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PIP_TARGET", str(tmp_path / "installed"))
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_only_the_required_python_suits(run, tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    assert settings["project"]["requires-python"] == f">={run.VERSION}"
    assert run.suits(sys.executable, "pip")
    assert not run.suits(sys.executable, "a_module_that_it_lacks")
    assert not run.suits(tmp_path / "python", "pip")
    run.VERSION = "3.11"
    assert not run.suits(sys.executable, "pip")


def test_the_cpu_build_of_torch_is_taken_from_its_index(run, tmp_path):
    pins = (ROOT / "constraints.txt").read_text("utf-8").split()
    build = next(pin for pin in pins if pin.startswith("torch==")).removeprefix("torch==") + "+cpu"
    (tmp_path / "torch").mkdir()
    with zipfile.ZipFile(tmp_path / "torch" / f"torch-{build}-py3-none-any.whl", "w") as wheel:
        info = f"torch-{build}.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {build}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        run.TORCH_INDEX = f"http://127.0.0.1:{server.server_port}"
        run.INDEX_PATIENCE_SECONDS = 120  # a busy machine is no silent index
        run.try_cpu_torch(PIP)
        server.shutdown()
    assert (tmp_path / "installed" / info).is_dir()


def test_an_index_that_refuses_or_never_answers_is_given_up(run, dead_address, capsys):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        run.INDEX_PATIENCE_SECONDS = 3
        for run.TORCH_INDEX in (dead_address, f"http://127.0.0.1:{silent.getsockname()[1]}"):
            run.try_cpu_torch(PIP)
            assert "out of reach" in capsys.readouterr().err


def test_only_generated_c_files_are_deleted_from_gensim(tmp_path):
    folder = tmp_path / "gensim" / "similarities"
    folder.mkdir(parents=True)
    for name in ("inner.pyx", "inner.c", "inner.cpp", "written.c"):
        (folder / name).touch()
    (folder / "__init__.py").write_text("from .levenshtein import A\nfrom .docsim import B\n")
    (tmp_path / "setup.py").write_text("[\n'inner',\n'fastss',\n]\n")
    mend_source(tmp_path)
    assert {path.name for path in folder.iterdir()} == {"__init__.py", "inner.pyx", "written.c"}
    assert (folder / "__init__.py").read_text() == "from .docsim import B\n"
    assert (tmp_path / "setup.py").read_text() == "[\n'inner',\n]\n"


def test_without_gensim_there_are_no_vectors_and_doc2vec_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    forms, table = learn_vectors.__wrapped__((("北", "京"),), 8)
    assert (forms, table.shape) == ([], (0, 8))
    with pytest.raises(UserError, match=r"-m kinner\.core\.gensim_build$") as caught:
        Doc2VecSpace.build(["北京"], ["上海"], SILENT)
    assert str(caught.value) == str(gensim_advice())
