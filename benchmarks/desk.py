"""How quick the Annotate page is: the real window, 100,000 sentences, training under way.

It trains the encoder model, as users do, so the Chinese encoder must be in the hub's cache.

Beside each wall-clock figure stands the CPU time of the window's thread, which other programs
on the machine do not inflate. Without a display, Qt paints into memory.
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from harness import Benchmark, corpus, print_table
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from kinner.app.training.options import store_options
from kinner.core.values import Document, Span
from kinner.gui.canvas.occurrences import OccurrencesDialog
from kinner.gui.common.theme import apply_theme
from kinner.gui.models.retrain_bar import TAG, TRAIN
from kinner.gui.shell.application import favour_the_window
from kinner.gui.shell.window import Window
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import totals
from kinner.storage.documents.search import Query, document_ids, find_sentences

SENTENCES, OCCURRENCES, TERM = 100_000, 5000, "青禾包装"
LONG_CHARACTERS, LONG_SPANS = 200_000, 10_000
TARGETS = {
    "Key press to span painted": 16,
    "Key press to span saved": 50,
    "Next document": 50,
    "Opening the long document": 50,
    "Scrolling the long document, a frame": 16,
    "Search, key press to results painted": 30,
    "Label 5,000 occurrences": 1000,
    "Undo that": 1000,
    "Launch to a usable window": 1000,
    "Longest stall during import": 100,
    "Longest stall during training": 100,
    "Longest stall during tagging": 100,
}
LAUNCH = """
import os, sys, time
from kinner.cli.main import main
from kinner.gui.canvas.editor import SpanCanvas
paint = SpanCanvas.paintEvent
def painted(canvas, event):
    paint(canvas, event)
    if canvas.sentence:
        print(time.time(), time.thread_time(), flush=True)
        os._exit(0)
SpanCanvas.paintEvent = painted
main()
"""


def clocks():
    return time.perf_counter(), time.thread_time()


class Desk(QObject):
    """Drives the window with key and wheel events, and keeps the times."""

    def __init__(self, path, rounds):
        super().__init__()
        self.rounds, self.samples = rounds, defaultdict(list)
        self.window = Window()
        self.window.resize(1360, 860)
        self.window.show()
        self.window.open_project(path)
        self.window.activateWindow()
        self.context = self.window.workspace.context
        self.jobs, self.project = self.context.jobs, self.context.project
        self.page = self.window.workspace.show_page("annotate")
        self.canvas = self.page.canvas
        self.paints, self.writes = [], []
        self.canvas.viewport().installEventFilter(self)
        self.project.listeners.insert(0, self._written)
        self.errors = []
        self.jobs.failed.connect(self.errors.append)
        self._heart = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._heart.start()
        self.until(self.window.isActiveWindow)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.Paint:
            return False
        self.canvas.paintEvent(event)
        self.paints.append(clocks())
        return True

    def _written(self, change):
        if "spans" in change.tables:
            self.writes.append(clocks())

    def until(self, condition, seconds=240):
        deadline = time.monotonic() + seconds
        while not condition():
            if self.errors or time.monotonic() > deadline:
                raise self.errors[0] if self.errors else TimeoutError(condition)
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def pause(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def press(self, key):
        chord = QKeySequence(key)[0]
        QTest.keyClick(QApplication.focusWidget(), chord.key(), chord.keyboardModifiers())

    def note(self, name, began, ended):
        self.samples[name].append([1000 * (b - a) for a, b in zip(began, ended, strict=True)])

    @contextmanager
    def painting(self, name):
        """From the start of the block to the canvas's next paint after it."""
        began = clocks()
        yield
        self.paints.clear()
        self.until(lambda: self.paints)
        self.note(name, began, clocks())

    @contextmanager
    def stalls(self, name):
        last = [clocks()]

        def beat():
            self.note(name, last[0], now := clocks())
            last[0] = now

        self._heart.timeout.connect(beat)
        yield
        beat()
        self._heart.timeout.disconnect(beat)

    def keep_training(self):
        if not self.jobs.running(TRAIN):
            self.window.run("retrain")
            self.pause(1)

    def background_work(self, file, tagging_seconds):
        from kinner.app.files.importing import import_files

        with self.stalls("Longest stall during import"):
            bench = self.context.bench
            self.jobs.start(
                "import", lambda progress: import_files(bench, [file], progress=progress)
            )
            self.until(
                lambda: not self.jobs.running("import") and not self.jobs.running("documents")
            )
        with self.stalls("Longest stall during training"):
            self.window.run("retrain")
            self.until(lambda: not self.jobs.running(TRAIN))
        self.window.run("tag_all")
        assert self.jobs.running(TAG)
        with self.stalls("Longest stall during tagging"):
            self.pause(tagging_seconds)

    def label(self, documents):
        for document in documents:
            self.page.route.show_document(document)
            for _ in range(self.rounds * 2):
                self.keep_training()
                for key in ("Down", "Right", "Shift+Right", "Shift+Right"):
                    self.press(key)
                self.pause(0.12)
                self.paints.clear()
                self.writes.clear()
                began, key = clocks(), random.choice("123")
                wanted = Span(*self.canvas.selection, self.context.labels[int(key) - 1].name)
                if wanted not in self.canvas.sentence.spans and self.canvas.selection:
                    self.press(key)
                    self.until(lambda: self.paints and self.writes)
                    self.note("Key press to span painted", began, self.paints[0])
                    self.note("Key press to span saved", began, self.writes[0])
                self.pause(0.05)

    def walk(self, articles, long):
        self.page.route.show_document(articles[10])
        for _ in range(self.rounds * 4):
            self.keep_training()
            self.pause(0.1)
            with self.painting("Next document"):
                self.press("Ctrl+Down")
        for _ in range(self.rounds):
            self.page.route.show_document(long - 1)
            self.pause(0.1)
            with self.painting("Opening the long document"):
                self.press("Ctrl+Down")
            assert self.canvas.sentence.document_id == long

    def scroll(self):
        plain, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        notch = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, plain, phase, False)
        for frame in range(self.rounds * 40):
            self.keep_training()
            if frame % 50 == 0:
                bar = self.canvas.verticalScrollBar()
                bar.setValue(random.randrange(bar.maximum() * 9 // 10))
            self.pause(0.008)
            with self.painting("Scrolling the long document, a frame"):
                wheel = QWheelEvent(QPointF(), QPointF(), *notch)
                QApplication.sendEvent(self.canvas.viewport(), wheel)

    def search(self, words):
        """One character at a time, as an input method commits them."""
        shown = []
        self.page.route.changed.connect(lambda: shown.append(self.page.route.query.text))
        for word in words:
            self.keep_training()
            self.press("Ctrl+F")
            for length, character in enumerate(word, 1):
                self.pause(0.15)
                typed, began = QInputMethodEvent(), clocks()
                typed.setCommitString(character)
                shown.clear()
                QApplication.sendEvent(self.page.filters.search, typed)
                self.until(lambda text=word[:length]: text in shown)
                QApplication.processEvents()
                self.note("Search, key press to results painted", began, clocks())
        self.press("Esc")

    def label_everywhere(self):
        for _ in range(max(2, self.rounds // 4)):
            self.keep_training()
            self.page.show_sentence(find_sentences(self.project, Query(TERM), 1)[0])
            self.window.activateWindow()
            self.until(self.canvas.hasFocus)
            self.canvas.select((0, len(TERM)))
            began = clocks()
            self.press("Ctrl+Shift+L")
            dialog = next(it for it in self.page.findChildren(OccurrencesDialog) if it.isVisible())
            self.until(dialog.ok.isEnabled)
            self.note("Listing the occurrences", began, clocks())
            dialog.matches.tick_all(True)
            assert len(dialog.matches.found) == OCCURRENCES
            self.pause(0.3)
            with self.painting("Label 5,000 occurrences"):
                QTest.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
                self.until(lambda: self.canvas.sentence.spans)
                self.canvas.viewport().update()
            self.pause(0.5)
            with self.painting("Undo that"):
                self.window.run("undo")
                self.until(lambda: not self.canvas.sentence.spans)
                self.canvas.viewport().update()


def long_document(texts, labels):
    text = "\n".join(islice(cycle(texts), LONG_CHARACTERS // 10))[:LONG_CHARACTERS]
    places = [at for at in range(0, len(text) - 3, 6) if text[at : at + 3].isalnum()]
    chosen = sorted(random.sample(places, LONG_SPANS))
    return Document(text, tuple(Span(at, at + 3, random.choice(labels)) for at in chosen), "Long")


def measure(data, folder, quick):
    labelled = corpus(data / "domains/finance/train.jsonl")[:200]
    texts = [it.text for it in corpus(data / "general/news_zh.jsonl")]
    supply = (f"{text[:-1]}{n}{text[-1]}" for n, text in enumerate(cycle(texts)))
    articles = [Document("\n".join(islice(supply, 40)), name=f"{n}.txt") for n in range(1000)]
    path, file = folder / "desk.kinner", folder / "lines.jsonl"
    with open_project(path, create=True) as project:
        store_options(project, features="encoder")
        import_documents(project, "articles", [labelled, articles])
        article_ids = document_ids(project)[len(labelled) :]
        lines = list(islice(supply, SENTENCES - totals(project).sentences))
    for at in random.sample(range(len(lines)), OCCURRENCES):
        lines[at] = f"{TERM}：{lines[at]}"
    file.write_text("".join(json.dumps({"text": line}) + "\n" for line in lines))

    desk = Desk(path, rounds=5 if quick else 20)
    desk.background_work(file, tagging_seconds=5 if quick else 20)
    names = [label.name for label in desk.context.labels]
    import_documents(desk.project, "long", [[articles[0], long_document(texts, names)]])
    long = document_ids(desk.project)[-1]
    desk.label([article_ids[0], long - 100, long])
    desk.walk(article_ids, long)
    desk.scroll()
    entities = Counter(it.text[start:end] for it in labelled for start, end, _ in it.spans)
    desk.search([word[:4] for word in random.sample(sorted(entities), desk.rounds * 2)])
    desk.label_everywhere()
    print(f"{totals(desk.project).sentences:,} sentences, {QApplication.platformName()}\n")
    desk.window.close()
    for _ in range(desk.rounds):
        began = time.time()
        shown, cpu = subprocess.check_output([sys.executable, "-c", LAUNCH, path]).split()
        desk.note("Launch to a usable window", (began, 0), (float(shown), float(cpu)))
    return desk.samples


def figure(name, times):
    rank = 1 if name.startswith("Longest") else 0.95
    return sorted(times)[math.ceil(rank * len(times)) - 1]


def main():
    run = Benchmark(__file__)
    random.seed(0)
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    apply_theme(application, dark=False)
    favour_the_window()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KINNER_HOME"] = folder
        samples = run.measured("desk", lambda: measure(run.data, Path(folder), run.quick))
    rows = []
    for name, pairs in samples.items():
        wall, cpu = zip(*pairs, strict=True)
        rows.append(
            (name, len(wall), sorted(wall)[len(wall) // 2], figure(name, wall), figure(name, cpu))
        )
    print_table(("Milliseconds", "Samples", "Median", "95th percentile or longest", "CPU"), rows)
    for name, limit in TARGETS.items():
        run.target(f"{name}, ms", figure(name, [wall for wall, _ in samples[name]]), at_most=limit)
    run.finish()


if __name__ == "__main__":
    main()
