import functools
import hashlib
import http.server
import shutil
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.features import Encoder, windows_over
from kinner.core.tagging.model_files import from_files, to_files
from kinner.core.tagging.training import Lesson, train
from kinner.core.text.tokens import words
from kinner.core.values import Sample


@pytest.fixture
def encoder(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "编码器")
    return Encoder(encoder_files.find(encoder_files.install(folder)))


def trained(encoder, documents):
    labels = ("人名", "地点")
    own = [Sample(it.text, it.spans, frozenset(labels)) for it in documents]
    return train(Lesson(labels, own, encoder=encoder))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 8), max_size=200), st.integers(16, 60))
def test_windows_keep_every_word_once_and_fit_the_limit(sizes, limit):
    kept = []
    for first, end, keep_from, keep_to in windows_over(sizes, limit):
        assert first <= keep_from < keep_to <= end
        assert sum(sizes[first:end]) <= limit
        kept += range(keep_from, keep_to)
    assert kept == list(range(len(sizes)))


def test_features_come_from_the_cache_and_not_from_the_batch(encoder):
    short, long = words("李明去北京"), words("王芳从上海回来了" * 4)
    alone = encoder.features([short], keep=False)[0]
    together = encoder.features([long, short])[1]
    np.testing.assert_allclose(alone, together, atol=0.05)
    (encoder.files.folder / "vocab.txt").unlink()  # it can encode nothing now
    np.testing.assert_array_equal(Encoder(encoder.files).features([short])[0], together)


def test_a_text_longer_than_the_encoder_takes_is_tagged_whole(encoder, journeys):
    text = "👩‍🔧PET 2027𠮷，" + "听说李明住在北京附近，" * 30
    found = trained(encoder, journeys(0, 80)).tag([text])[0]
    places = [s.start for s in found if text[s.start : s.end] == "北京"]
    assert places == [i for i in range(len(text)) if text.startswith("北京", i)]


def test_a_model_refuses_other_weights_under_its_encoders_name(encoder, journeys):
    files = to_files(trained(encoder, journeys(0, 10)))
    assert from_files(files).encoder.checksum == encoder.checksum
    weights = encoder.files.folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"\1\2\3\4")
    with pytest.raises(UserError, match="other weights"):
        from_files(files)


class Mirror(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.rpartition("/")[2])

    def end_headers(self):
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
        super().end_headers()

    def log_message(self, *_):
        pass


def test_an_encoder_is_downloaded_from_a_mirror_with_progress(tiny_encoder):
    handler = functools.partial(Mirror, directory=tiny_encoder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        shares = []
        progress = Progress(lambda share, _: shares.append(share))
        encoder_files.download("some/bert", f"http://127.0.0.1:{server.server_port}", progress)
        server.shutdown()
    assert shares[-1] == 1
    assert Encoder(encoder_files.find("some/bert")).features([["北", "京"]])[0].shape == (2, 32)


def test_an_unreachable_hub_is_named_with_the_other_ways(dead_address):
    with pytest.raises(UserError, match=f"{dead_address}.*HF_ENDPOINT.*folder"):
        encoder_files.download(encoder_files.CHINESE)
    assert encoder_files.find(encoder_files.CHINESE) is None
