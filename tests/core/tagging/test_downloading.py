"""Downloads of an encoder from a mirror on this machine."""

import functools
import hashlib
import http.server
import os
import select
import shutil
import socket
import socketserver
import sys
import threading
import time
from contextlib import contextmanager

import huggingface_hub as hub
import pytest

from kinner.core.messages import UserError
from kinner.core.progress import Cancelled, Progress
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


@pytest.fixture
def shaky(repository, monkeypatch):
    """A mirror that serves ranges of the weights, and is cut off at the byte `shaky.end`."""
    weights = (repository / "model.safetensors").read_bytes()

    class Shaky(Mirror):
        end, serves_ranges, sent = len(weights), True, 0

        def send_header(self, name, value):
            honest = name == "ETag" and self.path.endswith("safetensors")
            super().send_header(name, hashlib.sha256(weights).hexdigest() if honest else value)

        def do_GET(self):
            if not self.path.endswith("safetensors"):
                return super().do_GET()
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.serves_ranges else 0
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(weights) - start))
            self.end_headers()
            Shaky.sent += len(weights[start : self.end])
            return self.wfile.write(weights[start : self.end])

    monkeypatch.setattr(time, "sleep", lambda _: None)  # between the client's own attempts
    with serving(functools.partial(Shaky, directory=repository)) as port:
        Shaky.address, Shaky.weights = f"http://127.0.0.1:{port}", weights
        yield Shaky


def break_off(shaky):
    shaky.end = 1 << 16
    with pytest.raises(UserError, match="broke off"):
        download("some/bert", shaky.address)
    assert encoder_files.find("some/bert") is None
    shaky.end = len(shaky.weights)


def test_a_broken_download_goes_on_where_it_stopped(shaky):
    break_off(shaky)
    shares = []
    download("some/bert", shaky.address, Progress(lambda share, _: shares.append(share)))
    assert shaky.sent == len(shaky.weights)
    assert shares[-1] == 1
    assert encoder_files.find("some/bert").weights.read_bytes() == shaky.weights


def test_a_cancelled_download_keeps_what_it_got(shaky, private_home):
    shares = [0]
    progress = Progress(lambda share, _: shares.append(share), lambda: shares[-1] > 0)
    with pytest.raises(Cancelled):
        download("some/bert", shaky.address, progress)
    (partial,) = private_home.rglob("*.part")
    kept, shaky.sent = partial.stat().st_size, 0
    download("some/bert", shaky.address)
    assert shaky.sent == len(shaky.weights) - kept < len(shaky.weights)


@pytest.mark.parametrize("fault", ["no ranges", "spoilt", "too long"])
def test_a_download_that_cannot_go_on_starts_anew(shaky, private_home, fault):
    break_off(shaky)
    (partial,) = private_home.rglob("*.part")
    if fault == "no ranges":
        shaky.serves_ranges = False
    else:
        partial.write_bytes(bytes(100 if fault == "spoilt" else len(shaky.weights) + 1))
    download("some/bert", shaky.address)
    assert encoder_files.find("some/bert").weights.read_bytes() == shaky.weights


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


def test_an_offline_package_needs_no_download(tiny_encoder, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny_encoder, tmp_path / "share/kinner/encoders/some/bert")
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    files = encoder_files.find("some/bert")
    assert files.folder == folder
    assert encoder_files.find_exactly("under/another-name", files.checksum).folder == folder
