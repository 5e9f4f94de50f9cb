"""Downloads of an encoder from a mirror on this machine."""

import functools
import hashlib
import http.server
import os
import select
import shutil
import socket
import socketserver
import threading
from contextlib import contextmanager

import huggingface_hub as hub
import pytest

from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.downloading import download, download_size
from kinner.core.tagging.encoder.features import Encoder


class Mirror(http.server.SimpleHTTPRequestHandler):
    """Passes on the hub's Xet headers, as mirrors do, but has no Xet service."""

    def translate_path(self, path):
        return super().translate_path(path.rpartition("/")[2])

    def end_headers(self):
        digest = hashlib.sha256(self.path.encode()).hexdigest()
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", digest)
        self.send_header("X-Xet-Hash", digest)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-token")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(handler):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture(autouse=True)
def usual_client(monkeypatch):
    monkeypatch.setattr(hub.constants, "HF_HUB_DISABLE_XET", False)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    hub.close_session()  # a session reads the proxies when it is made
    yield
    hub.close_session()


@pytest.fixture
def repository(tiny_encoder, tmp_path):
    return shutil.copytree(tiny_encoder, tmp_path / "repository")


@pytest.fixture
def mirror(repository):
    with serving(functools.partial(Mirror, directory=repository)) as port:
        yield f"http://127.0.0.1:{port}"


def test_all_of_an_encoder_comes_from_the_mirror_with_progress(mirror):
    shares = []
    download("some/bert", mirror, Progress(lambda share, _: shares.append(share)))
    assert shares[-1] == 1
    assert Encoder(encoder_files.find("some/bert")).features([["北", "京"]])[0].shape == (2, 32)


def test_a_repository_with_only_bin_weights_is_downloaded(mirror, repository):
    weights = (repository / "model.safetensors").rename(repository / "pytorch_model.bin")
    assert download_size("some/bert", mirror) == weights.stat().st_size
    download("some/bert", mirror)
    assert encoder_files.find("some/bert").weights.name == weights.name


@pytest.mark.parametrize("lacking", ["model.safetensors", "vocab.txt", "config.json"])
def test_a_repository_without_an_encoder_is_not_blamed_on_the_network(mirror, repository, lacking):
    (repository / lacking).unlink()
    with pytest.raises(UserError, match="has no public encoder named some/bert"):
        download("some/bert", mirror)
    assert encoder_files.find("some/bert") is None


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_socks_proxy_is_used(mirror, dead_address, monkeypatch, scheme):
    class Proxy(socketserver.BaseRequestHandler):
        """Sends every connection to the mirror."""

        def handle(self):
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                self.request.recv(512)
                self.request.sendall(reply)
            with socket.create_connection(("127.0.0.1", int(mirror.rpartition(":")[2]))) as far:
                other = {far: self.request, self.request: far}
                while data := (end := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[end].sendall(data)

    with serving(Proxy) as port:
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{port}")
        download("some/bert", dead_address)
    assert encoder_files.find("some/bert")


def test_a_dead_proxy_is_named_without_its_password(mirror, dead_address, monkeypatch):
    address = dead_address.removeprefix("http://")
    monkeypatch.setenv("all_proxy", f"socks5://name:word@{address}")
    with pytest.raises(UserError, match=f"through the proxy {address}"):
        download_size("some/bert", mirror)


def test_an_unreachable_hub_is_named_with_the_other_ways(dead_address):
    with pytest.raises(UserError, match=f"{dead_address}.*HF_ENDPOINT.*folder"):
        download("some/bert")
    assert encoder_files.find("some/bert") is None
