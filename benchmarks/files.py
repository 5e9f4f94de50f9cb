"""How fast files come in and go out, and what a million sentences cost.

Each figure is the wall-clock time of a whole `kinner` command, its start included. The sentences
are the general corpus's, numbered so that no two are alike. Peak memory is read from Linux's /proc.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

from harness import Benchmark, corpus, print_table
from projects import empty_cache

COMMAND = """
import sys, time
from kinner.cli.main import main
def peak():
    kilobytes = next(it for it in open("/proc/self/status") if "VmHWM" in it).split()[1]
    print(int(kilobytes) / 1024, flush=True)
if __name__ == "__main__":
    if sys.argv[1] == "open":
        import os
        from PySide6.QtCore import QTimer
        from kinner.gui.canvas.editor import SpanCanvas
        paint, seen = SpanCanvas.paintEvent, []
        def leave_when_idle(window):
            if window.workspace.context.idle():
                peak()
                window.workspace.context.runner.close()
                os._exit(0)
            QTimer.singleShot(100, lambda: leave_when_idle(window))
        def painted(canvas, event):
            paint(canvas, event)
            if canvas.sentence and not seen:
                seen.append(print(time.time()))
                QTimer.singleShot(1000, lambda: leave_when_idle(canvas.window()))
        SpanCanvas.paintEvent = painted
    code = main()
    peak()
    sys.exit(code)
"""
FORMATS = {
    "jsonl": "out.jsonl",
    "bio": "out.bio",
    "bioes": "out.bioes",
    "bmes": "out.bmes",
    "label-studio": "out.json",
    "huggingface": "hf.jsonl",
    "brat": "brat",
}
if find_spec("spacy"):  # an extra
    FORMATS["spacy"] = "out.spacy"
NOT_READ = {"spacy"}
SENTENCES_A_FILE = 20  # brat has two files for each document, so its documents are articles


def kinner(*arguments):
    """Seconds, peak megabytes, and what was printed before those."""
    began = time.time()
    command = [sys.executable, "-c", COMMAND, *map(str, arguments)]
    *printed, peak = subprocess.check_output(command, text=True).splitlines()
    return time.time() - began, float(peak), printed


def write_corpus(news, path, size, joined=1):
    numbered = enumerate(islice(cycle(news), size))
    with path.open("w", encoding="utf-8") as file:
        while group := list(islice(numbered, joined)):
            text, label = "", []
            for number, document in group:
                text += "\n" * bool(text) + f"{number}号"
                label += [[len(text) + a, len(text) + b, name] for a, b, name in document.spans]
                text += document.text
            print(json.dumps({"text": text, "label": label}, ensure_ascii=False), file=file)
    return path


def imported(project, file):
    project.unlink(missing_ok=True)
    seconds, _, [result] = kinner("import", project, file, "--complete", "--json")
    return json.loads(result)["sentences"], seconds


def formats(news, folder, size):
    """Sentences a second, out and in."""
    rates = {}
    for joined in (1, SENTENCES_A_FILE):
        project = folder / "formats.kinner"
        count, _ = imported(project, write_corpus(news, folder / "in.jsonl", size, joined))
        for name, file in FORMATS.items():
            if (name == "brat") == (joined > 1):
                seconds, *_ = kinner("export", project, folder / file, "--format", name)
                rates[name] = [count / seconds, None]
                if name not in NOT_READ:
                    back, seconds = imported(folder / "back.kinner", folder / file)
                    rates[name][1] = back / seconds
    return rates


def scale(news, folder, size):
    project = folder / "scale.kinner"
    count, importing = imported(project, write_corpus(news, folder / "in.jsonl", size))
    exporting, *_ = kinner("export", project, folder / "out.jsonl")
    return {"import": count / importing, "export": count / exporting}


def window(project):
    began = time.time()
    _, peak, [painted] = kinner("open", project)
    return float(painted) - began, peak


def tagging(news, folder, sizes):
    """Peak megabytes at each size."""
    project = folder / "model.kinner"
    imported(project, write_corpus(news, folder / "in.jsonl", 40))
    kinner("train", project, "--features", "word2vec", "--k", 0, "--quick")
    files = (write_corpus(news, folder / "in.jsonl", size) for size in sizes)
    return [kinner("tag", project, file, "-o", folder / "tagged.jsonl")[1] for file in files]


def starts(news, folder):
    """The best of three, each on a project of one sentence."""
    project, file = folder / "start.kinner", write_corpus(news, folder / "one.jsonl", 1)
    commands = {
        "import": (file, "--complete"),
        "export": (folder / "one.bio",),
        "entities": (folder / "entities.csv",),
        "check": (),
    }
    return {
        name: min(kinner(name, project, *arguments)[0] for _ in range(3))
        for name, arguments in commands.items()
    }


def main():
    run = Benchmark(__file__)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    news = corpus(run.data / "general" / "news_zh.jsonl")
    each, small, large = (30_000, 50_000, 200_000) if run.quick else (80_000, 250_000, 1_000_000)
    tagged = (4000, 12_000) if run.quick else (5000, 30_000)
    with tempfile.TemporaryDirectory() as name, empty_cache():
        folder = Path(name)
        rates = run.measured("formats", lambda: formats(news, folder, each))
        few = run.measured("small", lambda: scale(news, folder, small))
        many, (opening, memory) = run.measured(
            "large", lambda: (scale(news, folder, large), window(folder / "scale.kinner"))
        )
        peaks = run.measured("tagging", lambda: tagging(news, folder, tagged))
        begun = run.measured("starts", lambda: starts(news, folder))
    print_table(
        (f"Sentences a second, of {each:,}", "Export", "Import"),
        [(name, out, back or "") for name, (out, back) in rates.items()],
    )
    for column, way in enumerate(("export", "import")):
        run.target(f"JSONL {way} of {large:,}, sentences a second", many[way], at_least=30_000)
        slowest, name = min((it[column], name) for name, it in rates.items() if it[column])
        run.target(f"Slowest {way} ({name}), sentences a second", slowest, at_least=10_000)
        growth = few[way] / many[way]
        run.target(f"Time a sentence to {way}, {large:,} over {small:,}", growth, at_most=1.25)
    run.target(f"Launch to a usable window on {large:,}, s", opening, at_most=2)
    run.target("The window's peak memory, MB", memory, at_most=500)
    growth = peaks[1] / peaks[0]
    run.target(f"Peak memory of tag, {tagged[1]:,} over {tagged[0]:,}", growth, at_most=1.1)
    for name, seconds in begun.items():
        run.target(f"kinner {name} on one sentence, s", seconds, at_most=0.5)
    run.finish()


if __name__ == "__main__":
    main()
