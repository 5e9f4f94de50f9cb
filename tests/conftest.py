import itertools
import json
import os
import random
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kinner.app.jobs.workbench import Workbench
from kinner.core.values import Document, Span
from kinner.storage.database.opening import open_project

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

PEOPLE = ("李明", "王芳", "赵小虎", "陈静", "刘洋", "周文博", "孙丽", "吴刚")
PLACES = ("北京", "上海", "哈尔滨", "广州", "株洲", "长沙", "成都", "石家庄")
JOURNEYS = ("{}去{}出差。", "昨天{}抵达{}。", "听说{}住在{}附近。", "经理{}从{}回来了。")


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


@pytest.fixture(scope="session")
def journeys():
    """Makes done sentences with a person and a place, no two alike."""
    combinations = list(itertools.product(JOURNEYS, PEOPLE, PLACES))
    random.Random(0).shuffle(combinations)

    def make(first, end, labels=("人名", "地点")):
        documents = []
        for pattern, *names in combinations[first:end]:
            text = pattern.format(*names)
            places = [(text.index(name), text.index(name) + len(name)) for name in names]
            spans = (Span(*place, label) for place, label in zip(places, labels, strict=True))
            documents.append(Document(text, tuple(spans), done=True))
        return documents

    return make


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with a real BERT of three small layers and random weights."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("tiny-bert")
    characters = sorted(set("".join((*PEOPLE, *PLACES, *JOURNEYS))))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, "p", "##e", "##t"]
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=64,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def chat_server():
    """An OpenAI-style server on a loopback port. Set its `answer`; it keeps its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, json.dumps({"data": [{"id": name} for name in server.models]}))

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append(request)
            answer = server.answer(request["messages"][-1]["content"])
            if isinstance(answer, tuple):  # a status, a body and perhaps a Location
                self.send(*answer)
                return
            if not isinstance(answer, str):
                entities = [{"text": text, "label": label} for text, label in answer]
                answer = json.dumps({"entities": entities})
            self.send(200, json.dumps({"choices": [{"message": {"content": answer}}]}))

        def send(self, status, body, location=None):
            self.send_response(status)
            if location:
                self.send_header("Location", location)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.models, server.requests = ["small"], []
        server.answer = lambda text: [(name, "地点") for name in PLACES if name in text]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
