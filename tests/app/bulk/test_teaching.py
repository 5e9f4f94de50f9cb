import json

import pytest

from kinner.app.bulk import teaching
from kinner.cli.main import main
from kinner.core.tagging import student
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.features import open_encoder
from kinner.core.tagging.model_files import FAST, to_files
from kinner.core.tagging.training import Lesson, train
from kinner.core.values import Sample

LABELS = ("人名", "地点")


def test_the_sample_is_a_share_of_the_whole_pile_in_any_order(monkeypatch):
    monkeypatch.setattr(teaching, "FEWEST_CHARACTERS", 100)
    monkeypatch.setattr(teaching, "MOST_CHARACTERS", 1000)
    pile = [f"这是第{n:05}篇。" for n in range(20_000)]
    assert teaching.sample(pile[:400], None) == []
    assert len(teaching.sample(pile[:2000], None)) == 40
    drawn = teaching.sample(pile, None)
    assert (len(drawn), drawn) == (100, teaching.sample([*reversed(pile), *pile], None))
    assert 30 < sum(it >= pile[10_000] for it in drawn) < 70


def test_the_fast_model_learns_what_only_the_pile_shows(
    tmp_path, journeys, tiny_encoder, capsys, monkeypatch
):
    own = [Sample(it.text, it.spans, frozenset(LABELS)) for it in journeys(0, 80)]
    encoder = open_encoder(encoder_files.find(encoder_files.install(tiny_encoder, "tiny")))
    people = [Sample(it.text, it.spans[:1], it.known) for it in own[:20]]
    files = to_files(train(Lesson(LABELS, own, encoder=encoder)))
    files |= to_files(train(Lesson(LABELS, people, recipe=student.STUDENT)), FAST)
    (model := tmp_path / "model").mkdir()
    for name, content in files.items():
        (model / name).write_bytes(content)
    pile, out = tmp_path / "pile.jsonl", tmp_path / "out.jsonl"
    pile.write_text("\n".join(json.dumps({"text": it.text}) for it in journeys(80, 250)))

    def places(*options):
        assert (
            main(["tag", str(model), str(pile), "-o", str(out), "--fast", "--json", *options]) == 0
        )
        rows = map(json.loads, out.read_bytes().splitlines())
        found = sum(span[2] == "地点" for row in rows for span in row["label"])
        return found, json.loads(capsys.readouterr().out)["taught"]

    assert places() == (0, 0)
    found, taught = first = places("--teach", "1200")
    assert found > 150
    assert 1180 < taught <= 1200
    monkeypatch.setattr(student, "teach_further", lambda *_: pytest.fail("taught again"))
    assert places("--teach", "1200") == first
