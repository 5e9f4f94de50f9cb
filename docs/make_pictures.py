"""Makes the manual's pictures from the demo: `python -m kinner.docs.make_pictures`.

It needs no screen, but a Chinese font, and the Chinese encoder for the one training.
"""

import os
import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QRect, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

import kinner
from kinner.app.files.demo import create_demo
from kinner.app.suggestions.first_steps import TOUR_STOP
from kinner.core.annotations.annotator import give_name
from kinner.gui.canvas.editor import SpanCanvas
from kinner.gui.common.i18n import LANGUAGES
from kinner.gui.common.theme import apply_theme
from kinner.gui.files.commands import import_paths
from kinner.gui.help.contents import FOLDER, folder_of
from kinner.gui.shell.new_project import NewProjectDialog
from kinner.gui.shell.window import Window
from kinner.gui.shell.workspace import Workspace
from kinner.storage.database.opening import open_project

_SIZE = 1080, 580
_SCORE_HEIGHT = 192  # down to the summary


def save(widget: QWidget, path: Path, height: int = 0) -> None:
    """With its 256 commonest colours, which takes a third of the space."""
    image = (
        widget.grab(QRect(0, 0, widget.width(), height or widget.height()))
        .toImage()
        .convertToFormat(QImage.Format.Format_RGB32)
    )
    colours, counts = np.unique(np.frombuffer(image.constBits(), np.uint32), return_counts=True)
    commonest = colours[np.argsort(-counts)[:256]].tolist()
    path.parent.mkdir(exist_ok=True)
    image.convertToFormat(QImage.Format.Format_Indexed8, commonest).save(str(path), quality=0)


def wait(milliseconds: int) -> None:
    """QTest's own wait keeps Python's lock, so that no job would get on."""
    QTimer.singleShot(milliseconds, (loop := QEventLoop()).quit)
    loop.exec()


def settled(window: Window) -> Workspace:
    """Wait until the window shows all that it is going to."""
    assert window.workspace
    wait(500)
    while not window.workspace.context.idle():
        wait(500)
    window.status.notice.clear()
    wait(200)
    return window.workspace


def first_steps(window: Window, articles: Path, pictures: Path) -> None:
    """A new project, the import of a folder, and the first span."""
    window.close_project()
    window.centralWidget().template_wanted.emit("news")  # type: ignore[union-attr]
    wait(200)
    new = window.findChildren(NewProjectDialog)[-1]
    new.folder.clear()  # it would show whose computer this is
    save(new, pictures / "new-project.png")
    new.folder.setText(tempfile.mkdtemp(dir=articles.parent))
    new.ok.click()
    import_paths(settled(window).context, window, [articles])
    settled(window)
    (preview,) = filter(QDialog.isVisible, window.findChildren(QDialog))
    preview.resize(760, 580)
    save(preview, pictures / "import.png")
    QTest.keyClick(preview, Qt.Key.Key_Return)
    workspace = settled(window)
    for outcome in window.findChildren(QDialog):
        outcome.close()
    workspace.first_step.set_wanted(False)
    canvas = workspace.pages["annotate"].findChildren(SpanCanvas)[0]
    canvas.setFocus()
    canvas.select((13, 16))  # a person's name
    wait(500)
    save(window, pictures / "label.png")


def trained_pages(window: Window, project: Path, pictures: Path) -> None:
    """The pages as they are once there is a model."""
    window.open_project(project)
    if pictures.parent == FOLDER:
        window.resize(1366, 768)
        settled(window)
        save(window, FOLDER / "annotate.png")
        window.resize(*_SIZE)
    for page, name in (("models", "score"), ("review", "review"), ("entities", "entities")):
        window.run(page)
        settled(window)
        save(window, pictures / f"{name}.png", _SCORE_HEIGHT if name == "score" else 0)


def trained_demo() -> Path:
    path = create_demo()
    with kinner.open(path) as project:
        project.train(quick=True, k=0, features="encoder")
        project.entities()
    with open_project(path) as stored:
        stored.put(TOUR_STOP, None)
    return path


def write_articles(folder: Path) -> Path:
    folder.mkdir()
    for part in (
        (files("kinner.resources") / "demo/articles.txt").read_text("utf-8").split("# ")[1:]
    ):
        title, _, text = part.partition("\n")
        (folder / f"{title}.txt").write_text(text.strip(), "utf-8")
    return folder


def main(home: Path) -> None:
    os.environ.update(KINNER_HOME=str(home), QT_QPA_PLATFORM="offscreen")
    give_name("Kinner")
    demo, articles = trained_demo(), write_articles(home / "articles")
    apply_theme(QApplication([]), dark=False)
    window = Window()
    window.resize(*_SIZE)
    window.show()
    for code in LANGUAGES:
        window.run(f"language_{code}")
        first_steps(window, articles, folder_of(code) / "pictures")
        trained_pages(window, Path(shutil.copy(demo, home)), folder_of(code) / "pictures")
        window.close_project()
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
