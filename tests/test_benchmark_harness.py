"""The rules that keep the benchmarks honest."""

import importlib.util
import json
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "benchmarks"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a benchmark whose code and data are in a repository of their own."""
    spec = importlib.util.spec_from_file_location("harness", FOLDER / "harness.py")
    harness = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(harness)
    harness.ROOT, harness.RESULTS = tmp_path, tmp_path / "results"
    git(tmp_path, "init")
    git(tmp_path, "commit", "--allow-empty", "-m", "first")

    def started(*options):
        monkeypatch.setattr(sys, "argv", ["some.py", "--data", str(tmp_path), *options])
        return harness.Benchmark("some.py")

    return started


def git(folder, *arguments):
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    subprocess.run(["git", *author, *arguments], cwd=folder, check=True, capture_output=True)


def write(path, texts):
    path.write_text("\n".join(json.dumps({"text": text, "label": []}) for text in texts))


def test_a_run_resumes_only_from_the_same_code(start, tmp_path):
    def figure(fresh, *options):
        return start(*options).measured("figure", lambda: fresh)

    assert (figure(1), figure(2), figure(3, "--tune")) == (1, 1, 3)
    (tmp_path / "code.py").write_text("new")
    assert figure(4) == 4
    git(tmp_path, "add", "code.py")
    git(tmp_path, "commit", "-m", "second")
    assert figure(5) == 5
    (tmp_path / "code.py").write_text("changed")
    assert figure(6) == 6


def test_train_and_test_files_that_share_text_are_refused(start, tmp_path):
    write(tmp_path / "train.jsonl", ["北京大学", "上海"])
    write(tmp_path / "test.jsonl", ["北京\n大学", "株洲"])
    assert [it.text for it in start().split(".").train] == ["上海"]
    write(tmp_path / "test.jsonl", ["北京大学", "株洲"])
    with pytest.raises(SystemExit, match="1 test texts"):
        start().split(".")


@pytest.mark.parametrize(("lines", "first"), [(600, 400), (1600, 1000), (5000, 4000)])
def test_tuning_needs_no_test_file_and_holds_out_late_lines(start, tmp_path, lines, first):
    write(tmp_path / "train.jsonl", [*map(str, range(lines - 1)), "0"])
    train, held_out = start("--tune").split(".")
    assert len(train) == first
    assert [it.text for it in held_out] == list(map(str, range(first, lines - 1)))
