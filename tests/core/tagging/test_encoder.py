import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from kinner.core.messages import UserError
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.features import Encoder, windows_over
from kinner.core.tagging.model_files import from_files, to_files
from kinner.core.tagging.training import Lesson, train
from kinner.core.text.tokens import words
from kinner.core.values import Sample

VNNI = bool(torch.cpu.get_capabilities().get("avx512_vnni"))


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


@pytest.mark.parametrize("int8", sorted({False, VNNI}))
def test_features_come_from_the_cache_and_not_from_the_batch(encoder, int8, monkeypatch):
    monkeypatch.setattr("kinner.core.tagging.hardware.has_fast_int8", lambda: int8)
    short, long = words("李明去北京"), words("王芳从上海回来了" * 4)
    alone = encoder.features([short], keep=False)[0]
    together = encoder.features([long, short])[1]
    np.testing.assert_allclose(alone, together, atol=0.05)
    again = Encoder(encoder.files)
    (encoder.files.folder / "model.safetensors").unlink()  # it can encode nothing now
    np.testing.assert_array_equal(again.features([short])[0], together)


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


def test_a_folder_without_a_tokenizer_is_not_trained_on_but_its_old_model_loads(encoder, journeys):
    files = to_files(trained(encoder, journeys(0, 10)))
    (encoder.files.folder / "vocab.txt").unlink()
    with pytest.raises(UserError, match="no tokenizer"):
        encoder_files.install(encoder.files.folder)
    assert encoder_files.find(encoder.files.name) is None
    assert from_files(files).encoder.checksum == encoder.checksum


def test_a_tokenizer_that_knows_no_word_is_refused(encoder):
    (encoder.files.folder / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]")
    with pytest.raises(UserError, match="no tokenizer"):
        encoder.features([["北"]])


def test_features_cached_with_another_tokenizer_are_not_used(encoder):
    before = encoder.features([["北"]])[0]
    listing = encoder.files.folder / "vocab.txt"
    listing.write_text(listing.read_text("utf-8").replace("北", "乙"), "utf-8")
    assert not np.allclose(Encoder(encoder.files).features([["北"]])[0], before, atol=0.05)


def test_an_albert_with_berts_vocabulary_tells_words_apart(encoder):
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    transformers.AlbertModel(transformers.AlbertConfig(**sizes)).save_pretrained(
        encoder.files.folder
    )
    north, capital = Encoder(encoder.files).features([["北"], ["京"]])
    assert not np.allclose(north, capital, atol=0.05)


def test_bin_weights_give_the_same_features_and_survive_a_later_safetensors(encoder, journeys):
    expected, folder = encoder.features([["北", "京"]])[0], encoder.files.folder
    torch.save(safetensors.torch.load_file(encoder.files.weights), folder / "pytorch_model.bin")
    aside = encoder.files.weights.rename(folder / "aside")
    pickled = Encoder(encoder_files.find(encoder_files.install(folder)))
    np.testing.assert_array_equal(pickled.features([["北", "京"]])[0], expected)
    files = to_files(trained(pickled, journeys(0, 10)))
    aside.rename(folder / "model.safetensors")
    assert from_files(files).encoder.checksum == pickled.checksum


def test_a_bin_that_holds_more_than_tensors_is_refused_unrun(encoder, tmp_path):
    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    encoder.files.weights.unlink()
    torch.save({"weight": Toucher()}, encoder.files.folder / "pytorch_model.bin")
    with pytest.raises(UserError, match="cannot be loaded"):
        Encoder(encoder_files.find(encoder.files.name)).features([["北"]])
    assert not (tmp_path / "ran").exists()
