"""Does the main job with an installed package, as a user with no other software would.

    PYTHON -I release/trial.py KINNER [SCREENSHOTS]

PYTHON is the package's own, and KINNER its `kinner` program. Nothing is downloaded.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import traceback
from itertools import product
from pathlib import Path

PEOPLE = ("李明", "王芳", "赵小虎", "陈静", "刘洋", "周文博")
PLACES = ("北京", "上海", "哈尔滨", "广州", "株洲")
PATIENCE_SECONDS = 1800


def bare_environment(home: Path) -> dict[str, str]:
    """An empty PATH and home folder."""
    if os.name == "nt":  # Windows itself knows the home folder, and needs its other variables
        return {**os.environ, "PATH": "", "KINNER_HOME": str(home), "HF_HUB_CACHE": str(home)}
    screen = ("DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM", "LANG", "OMP_NUM_THREADS")
    kept = {name: os.environ[name] for name in screen if name in os.environ}
    return {**kept, "PATH": "", "HOME": str(home)}


def use_the_command(program: Path, folder: Path, environment: dict[str, str]) -> None:
    """Import, train, tag and export, with Chinese names and a GBK file."""

    def kinner(*arguments: str) -> dict:
        command = [program, *arguments, "--json"]
        options = {"cwd": folder, "env": environment, "timeout": PATIENCE_SECONDS}
        result = json.loads(subprocess.check_output(command, **options))
        print("ok:", arguments[0], flush=True)
        return result

    with (folder / "标注.jsonl").open("w", encoding="utf-8") as file:
        for person, place in product(PEOPLE, PLACES):
            end = len(person)
            spans = [[0, end, "人名"], [end + 1, end + 1 + len(place), "地点"]]
            print(json.dumps({"text": f"{person}去{place}出差。", "label": spans}), file=file)
    (folder / "新 文本.txt").write_text("王芳去株洲出差。", "gbk")

    kinner("import", "项目.kinner", "标注.jsonl", "--complete")
    is_offline = Path(sys.prefix, "share/kinner/encoders").exists()
    for features in ("word2vec", "encoder") if is_offline else ("word2vec",):
        kinner("train", "项目.kinner", "--features", features, "--quick", "--no-score")
        kinner("tag", "项目.kinner", "新 文本.txt", "-o", f"结果 {features}.jsonl")
        tagged = json.loads((folder / f"结果 {features}.jsonl").read_bytes())
        assert tagged["label"] == [[0, 2, "人名"], [3, 5, "地点"]], tagged
    kinner("entities", "项目.kinner", "实体.xlsx")
    kinner("export", "项目.kinner", "导出.jsonl")
    assert len((folder / "导出.jsonl").read_bytes().splitlines()) == len(PEOPLE) * len(PLACES)


def use_the_window(pictures: Path) -> None:
    """Open the demo, label, Retrain, and visit every page, the manual and the licences."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QMessageBox, QTextBrowser

    from kinner.app.jobs.problems import log_path
    from kinner.core.gensim_build import gensim_advice
    from kinner.gui.help.manual import Manual
    from kinner.gui.models.encoder_dialog import EncoderDialog
    from kinner.gui.shell.about import LicencesDialog
    from kinner.gui.shell.window import Window
    from kinner.storage.documents.loading import iter_sentences
    from kinner.storage.models.runs import current_run

    def shown(kind):
        found = QApplication.topLevelWidgets()
        return next((it for it in found if isinstance(it, kind) and it.isVisible()), None)

    def wait_for(condition):
        for _ in range(PATIENCE_SECONDS * 5):
            QTest.qWait(20)
            time.sleep(0.18)  # Qt's own waiting keeps Python's lock from the jobs' threads
            assert not shown(QMessageBox), shown(QMessageBox).text()
            if condition():
                return
        raise TimeoutError

    def picture(widget, name):
        widget.grab().save(str(pictures / f"{name}.png"))

    def count_spans():
        return sum(len(it.spans) for it in iter_sentences(project))

    assert not gensim_advice()
    window = shown(Window)
    wait_for(lambda: window.workspace)
    workspace = window.workspace
    project, canvas = workspace.context.project, workspace.show_page("annotate").canvas
    wait_for(workspace.context.idle)

    before = count_spans()
    point = (canvas.origin(0) + canvas.block(0).caret_box(1).center()).toPoint()
    QTest.mouseDClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=point)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_1)
    wait_for(workspace.context.idle)
    assert count_spans() > before

    workspace.retrain.button.click()
    wait_for(lambda: shown(EncoderDialog) or current_run(project))
    if offer := shown(EncoderDialog):
        picture(offer, "encoder")
        offer.basic.click()
    wait_for(lambda: current_run(project))
    wait_for(lambda: any(it.confidence for line in canvas.sentences for it in line.suggestions))
    workspace.context.jobs.cancel_all()  # improving on the first model would take minutes
    for name in workspace.buttons:
        workspace.show_page(name)
        wait_for(workspace.context.idle)
        picture(window, name)

    licences = LicencesDialog(window)
    licences.open()
    for name in ("PySide6", "gensim"):
        licences.names.setCurrentItem(
            licences.names.findItems(name, Qt.MatchFlag.MatchStartsWith)[0]
        )
        assert "GNU LESSER GENERAL PUBLIC LICENSE" in licences.notice.toPlainText()
    picture(licences, "licences")
    licences.accept()
    window.run("manual")
    assert "Kinner" in Manual.the_one().findChild(QTextBrowser).toPlainText()
    picture(Manual.the_one(), "manual")
    assert not log_path().read_bytes(), log_path().read_text("utf-8")


def window_process(pictures: Path, verdict: Path) -> None:
    """Start Kinner as its program does. The verdict is a file, as there may be no console."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from kinner.cli.main import main

    def drive() -> None:
        try:
            use_the_window(pictures)
            verdict.write_text("ok", "utf-8")
        except Exception:
            verdict.write_text(traceback.format_exc(), "utf-8")
        application.exit()

    application = QApplication([])
    QTimer.singleShot(0, drive)
    main(["demo"])


def main(program: str, screenshots: str = "") -> None:
    """Exits with a traceback at the first step that fails."""
    with tempfile.TemporaryDirectory(prefix="试 用", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        pictures, verdict = Path(screenshots or scratch).absolute(), folder / "verdict"
        for needed in (pictures, folder / "home"):
            needed.mkdir(parents=True, exist_ok=True)
        environment = bare_environment(folder / "home")
        use_the_command(Path(program).absolute(), folder, environment)
        python = Path(sys.prefix, "pythonw.exe") if os.name == "nt" else sys.executable
        subprocess.run([python, "-I", __file__, "--window", pictures, verdict], env=environment)
        if (text := verdict.read_text("utf-8")) != "ok":
            sys.exit(text)
    print("ok: the window")


if __name__ == "__main__":
    if sys.argv[1] == "--window":
        window_process(*map(Path, sys.argv[2:]))
    else:
        main(*sys.argv[1:])
