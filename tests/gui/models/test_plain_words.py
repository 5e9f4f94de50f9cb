"""The score as the window words it, and the advice that follows from it."""

import pytest

from kinner.app.training.advice import Remedy, advise
from kinner.app.training.scoring import Curve
from kinner.core.scoring.estimate import Measures, Score
from kinner.core.scoring.forecast import gain_from_doubling
from kinner.core.scoring.intervals import Interval
from kinner.core.values import Document
from kinner.gui.models.wording import in_ten, plainly
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.models.runs import Run, RunDetails


def around(value, margin=0.03):
    return Interval(value, value - margin, value + margin)


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (around(0.78), "about 8 in 10"),
        (around(0.97), "over 9 in 10"),
        (around(0.04), "under 1 in 10"),
        (Interval(0.97, 0.81, 0.99), "8 to 10 in 10"),
        (around(0.7, 0.2), "5 to 9 in 10"),
    ],
)
def test_a_share_is_as_exact_as_its_interval(welcome, share, words):
    assert in_ten(share) == words


def test_recall_is_what_is_found_and_precision_what_is_not_wrong(welcome):
    words = plainly(Measures(around(0.9), around(0.6), around(0.72), 100))
    assert "finds about 6 in 10 entities, and is wrong in about 1 in 10 suggestions" in words


def test_a_flat_curve_lowers_the_forecast_and_a_steep_one_stays_below_100():
    f1 = around(0.75)
    usual, flat, steep = (gain_from_doubling(f1, it) for it in (None, around(-0.02), around(0.9)))
    assert 0 < flat < usual < steep < 0.25
    assert usual == pytest.approx(0.033, abs=0.001)


@pytest.mark.parametrize(
    ("learned", "encoder", "f1", "remedy"),
    [
        (10, "bert", around(0.7), Remedy.RETRAIN),
        (20, None, around(0.7), Remedy.ENCODER),
        (20, "bert", None, Remedy.MORE_DOCUMENTS),
        (20, "bert", around(0.7, 0.2), Remedy.MORE_DOCUMENTS),
        (20, "bert", around(0.7), Remedy.MORE_LABELS),
        (20, "bert", around(0.95), Remedy.MISTAKES),
    ],
)
def test_the_advice_is_the_cheapest_remedy(tmp_path, learned, encoder, f1, remedy):
    score = f1 and Score(False, 20, 20, Measures(f1, f1, f1, 40), {}, [])
    details = RunDetails(encoder=encoder, sentences=learned, scored=True, held_out=score)
    run = Run(id=1, created=0, details=details, has_model=True, pinned=False)
    with open_project(tmp_path / "a.kinner", create=True) as project:
        documents = [Document(f"第{number}句。", done=number < 20) for number in range(40)]
        import_documents(project, "test", [documents])
        assert advise(project, run).remedy is remedy


def test_a_drawn_curve_changes_the_forecast_on_the_page(window, fill, settle, monkeypatch):
    def draw(bench, progress):
        monkeypatch.setattr("kinner.app.training.advice.stored_curve", lambda _: flat)
        return flat

    f1 = around(0.6)
    flat = Curve([(100, f1), (200, f1)], around(0))
    score = Score(False, 200, 20, Measures(f1, f1, f1, 400), {}, [])
    details = RunDetails(encoder="bert", sentences=200, scored=True, held_out=score)
    run = Run(id=1, created=0, details=details, has_model=True, pinned=False)
    monkeypatch.setattr("kinner.gui.models.page.current_run", lambda _: run)
    monkeypatch.setattr("kinner.gui.models.curve.draw_curve", draw)
    fill("北京大学在北京。")
    page = window.workspace.show_page("models")
    assert "200 sentences would add roughly 4 points" in page.summary.advice.text()
    page.curve.draw.click()
    settle()
    assert "200 sentences would add roughly 2 points" in page.summary.advice.text()
