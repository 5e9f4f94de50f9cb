"""Installs Kinner outside the checkout, then opens the demo and trains on it there.

    .venv/bin/python -m release.installed wheel    from a wheel built from the working tree
    .venv/bin/python -m release.installed git      from the last commit, by its file:// URL

The new environment borrows this one's libraries, so torch is not installed twice. gensim is
hidden from it, since a plain `pip install` brings none.
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

from release.wheel import PIP_OPTIONS, build_wheel
from run import ROOT

OPEN_EVERY_PAGE = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QTextBrowser
from kinner.cli import main
from kinner.gui.help.manual import Manual
from kinner.gui.shell.window import Window

def look():
    sys.excepthook = sys.__excepthook__
    try:
        (window,) = (it for it in application.topLevelWidgets() if isinstance(it, Window))
        for name in window.workspace.buttons:
            window.workspace.show_page(name).grab()
        assert not [it for it in window.findChildren(QDialog) if it.isVisible()]
        window.run("manual")
        assert "Kinner" in Manual.the_one().findChild(QTextBrowser).toPlainText()
        print(window.workspace.context.project.path)
        window.close()
    finally:
        application.exit()

assert main.__file__.startswith(sys.prefix), main.__file__
application = QApplication([])
QTimer.singleShot(0, look)
main.main(["demo"])
"""


def output(*command, **options):
    return subprocess.check_output(command, encoding="utf-8", **options).strip()


def install(requirement, prefix):
    venv.create(prefix, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": prefix, "platbase": prefix})
    # Python reads no .pth file in a folder named by one, so the editable install stays out.
    lines = (sysconfig.get_path("purelib"), "import sys; sys.modules['gensim'] = None")
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(lines), "utf-8")
    python = Path(paths["scripts"], "python")
    output(python, "-m", "pip", "install", *PIP_OPTIONS, "--ignore-installed", requirement)
    return python, python.with_name("kinner")


def main(route):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        requirement = {"wheel": lambda: build_wheel(folder), "git": lambda: f"git+{ROOT.as_uri()}"}
        python, kinner = install(requirement[route](), folder / "环境")
        home = {"KINNER_HOME": str(folder / "数据"), "QT_QPA_PLATFORM": "offscreen"}
        options = {"cwd": folder, "env": os.environ | home | {"PYTHONUTF8": "1"}, "timeout": 600}
        project = output(python, "-c", OPEN_EVERY_PAGE, **options)
        if not project:
            sys.exit("The demo did not open.")
        train = ("train", project, "--features", "word2vec", "--k", "0", "--quick", "--json")
        seconds = json.loads(output(kinner, *train, **options))["train_seconds"]
        output(kinner, "check", project, **options)
    print(f"Installed from {route}: the demo opened, and trained in {seconds:.0f} s.")


if __name__ == "__main__":
    main(sys.argv[1])
