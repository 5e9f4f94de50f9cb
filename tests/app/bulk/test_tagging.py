import csv
import json
import subprocess
import sys
import time
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from kinner.app.bulk import batches
from kinner.app.bulk.journal import open_journal
from kinner.app.bulk.tagging import tag_files
from kinner.cli.main import main
from kinner.core.formats.reading import read_documents
from kinner.core.messages import UserError

TEXT = "李明去北京出差。"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 2000)


@pytest.fixture
def stopped(tagger, pile, tmp_path, small_batches):
    """The input, output and journal of a run that a bad record stopped. The input is mended."""
    source, out = pile(20), tmp_path / "out.jsonl"
    whole = source.read_bytes()
    source.write_bytes(whole + b"{broken\n")
    with pytest.raises(UserError, match="line 21"):
        tag_files(tagger, [source], out)
    assert not out.exists()
    source.write_bytes(whole)
    return source, out, tmp_path / ".out.jsonl.unfinished" / "batches"


def unbroken(tagger, source):
    tag_files(tagger, [source], out := source.with_name("unbroken.jsonl"))
    return out.read_bytes()


@pytest.mark.parametrize("name", ["out.jsonl", "out.json"])
def test_the_output_reads_back_as_suggestions_with_confidences(tagger, tmp_path, name):
    (tmp_path / "in.txt").write_text(TEXT, "utf-8")
    tag_files(tagger, [tmp_path / "in.txt"], tmp_path / name)
    (document,) = read_documents([tmp_path / name])
    assert not document.done and not document.spans
    assert [it.span for it in document.suggestions] == [(0, 2, "人名"), (3, 5, "地点")]
    expected = [it.confidence for it in tagger.tag([TEXT])[0]]
    assert [it.confidence for it in document.suggestions] == pytest.approx(expected, abs=0.001)


def test_reading_options_apply_and_every_skipped_file_is_listed(model, tmp_path, capsys):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.csv").write_text(f"甲,乙\n别的很长很长很长很长的一段话,{TEXT}\n别的,短\n", "utf-8")
    for number in range(8):
        (folder / f"photo{number}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99))
    options = ["--text-column", "乙", "--min-length", "3", "--json"]
    assert not main(["tag", str(model), str(folder), "-o", str(tmp_path / "o.jsonl"), *options])
    printed = capsys.readouterr()
    assert json.loads((tmp_path / "o.jsonl").read_bytes())["text"] == TEXT
    assert len(json.loads(printed.out)["skipped"]) == 8
    assert all(f"photo{number}.png" in printed.err for number in range(8))


def test_a_project_of_the_first_format_tags_and_stays_as_it_is(pile, tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "storage/projects/0001-whole.zip") as archive:
        name = next(it for it in archive.namelist() if it.endswith(".kinner"))
        project = archive.extract(name, tmp_path)
        assert not main(["tag", project, str(pile(2)), "-o", str(tmp_path / "out.jsonl")])
        assert Path(project).read_bytes() == archive.read(name)
    assert len((tmp_path / "out.jsonl").read_bytes().splitlines()) == 2


def test_the_spreadsheet_is_written_directly(tagger, tmp_path):
    records = [{"text": f"没有。{TEXT}", "来源": "=1+1"}, {"text": "李明去上海出差。"}]
    (source := tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    tag_files(tagger, [source], tmp_path / "out.xlsx")
    mentions, entities, documents = (
        list(sheet.values) for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")
    )
    first = dict(zip(*mentions[:2], strict=True))
    assert (first["来源"], first["Entity"], first["Sentence"]) == ("=1+1", "李明", TEXT)
    assert (first["Status"], first["Start offset"]) == ("Suggested", 3)
    assert (len(mentions), entities[1][:4], len(documents)) == (5, ("李明", "人名", 2, 2), 3)
    files = tag_files(tagger, [source], tmp_path / "out.csv").files
    rows = [list(csv.reader(path.read_text("utf-8-sig").splitlines())) for path in files]
    assert list(map(len, rows)) == [5, 4, 3]


@pytest.mark.parametrize("name", ["in.csv", "out.unknown", "no/out.jsonl", "a.jsonl", "b.csv"])
def test_a_bad_output_is_refused_before_any_tagging(tmp_path, name):
    (tmp_path / "in.csv").write_text(f"text\n{TEXT}", "utf-8")
    (tmp_path / "a.jsonl").mkdir()
    (tmp_path / "b.entities.csv").touch()
    before = set(tmp_path.iterdir())
    with pytest.raises(UserError):
        tag_files(None, [tmp_path / "in.csv"], tmp_path / name)
    assert set(tmp_path.iterdir()) == before


def test_a_killed_run_resumes_to_the_same_bytes(tagger, model, pile, tmp_path):
    source, out = pile(700), tmp_path / "out.jsonl"
    journal = tmp_path / ".out.jsonl.unfinished" / "batches"
    command = [sys.executable, "-m", "kinner.cli", "tag", model, source, "-o", out]
    with subprocess.Popen(command) as run:
        while run.poll() is None and not (journal.exists() and b"\n" in journal.read_bytes()):
            time.sleep(0.01)
        run.kill()
    assert 0 < tag_files(tagger, [source], out).resumed < 700
    assert out.read_bytes() == unbroken(tagger, source)
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("harm", [lambda it: it[:-9], lambda it: it[:-9] + b"7" * 8 + b"\n"])
def test_a_torn_or_damaged_line_is_tagged_again(tagger, stopped, harm):
    source, out, journal = stopped
    journal.write_bytes(harm(journal.read_bytes()))
    assert tag_files(tagger, [source], out).resumed
    assert out.read_bytes() == unbroken(tagger, source)


def test_nothing_is_kept_of_another_model(tagger, stopped):
    source, out, _ = stopped
    assert not tag_files(replace(tagger, labels=("甲", "乙")), [source], out).resumed
    assert "人名" not in out.read_text("utf-8")


@pytest.mark.parametrize("change", [lambda lines: lines[:9], lambda lines: lines[:9] + lines[10:]])
def test_nothing_is_kept_of_input_that_has_changed(tagger, stopped, change):
    source, out, _ = stopped
    source.write_text("\n".join(change(source.read_text().splitlines())))
    assert 0 < tag_files(tagger, [source], out).resumed <= 9
    assert out.read_bytes() == unbroken(tagger, source)


def test_two_runs_cannot_write_one_output(tagger, pile, tmp_path):
    with open_journal(tmp_path / "out.jsonl", b""), pytest.raises(UserError, match="Another run"):
        tag_files(tagger, [pile(1)], tmp_path / "out.jsonl")


def test_memory_does_not_grow_with_the_input(tagger, pile, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 10_000)

    def peak(count):
        source = pile(count, note="x" * 50_000)  # more than a reader's buffers, and quick to tag
        tracemalloc.start()
        try:
            tag_files(tagger, [source], tmp_path / "out.jsonl")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(20)  # fills the caches
    assert peak(160) < peak(60) + 2_000_000  # holding the other 100 would take 5 MB
