import json

import pytest

from kinner.core.tagging.model_files import to_files
from kinner.core.tagging.training import Lesson, train
from kinner.core.values import Sample


@pytest.fixture(scope="session")
def tagger(journeys):
    labels = ("人名", "地点")
    own = [Sample(it.text, it.spans, frozenset(labels)) for it in journeys(0, 80)]
    return train(Lesson(labels, own))


@pytest.fixture(scope="session")
def model(tagger, tmp_path_factory):
    """The folder of the exported `tagger`."""
    folder = tmp_path_factory.mktemp("model")
    for name, content in to_files(tagger).items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def pile(tmp_path, journeys):
    """Makes a JSONL file of numbered documents of about 500 characters."""
    sentences = [it.text for it in journeys(0, 250)]

    def make(count, **columns):
        records = (
            {"text": "".join(sentences[n % 200 : n % 200 + 45]), "number": n, **columns}
            for n in range(count)
        )
        path = tmp_path / f"pile{count}.jsonl"
        path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        return path

    return make
