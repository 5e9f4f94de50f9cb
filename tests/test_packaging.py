"""The lists that set-up depends on, each held against what it lists."""

import re
import tomllib
from pathlib import Path

from kinner.gui.shell.system import CHINESE_FONT, QT_LIBRARIES, X11_LIBRARIES

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def package_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_dependency_is_pinned():
    project = SETTINGS["project"]
    extras = project["optional-dependencies"]
    needed = [*project["dependencies"], *extras["dev"], *extras["package"]]
    pins = re.findall(r"^\S+==\S+$", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE)
    assert set(map(package_name, needed)) <= set(map(package_name, pins))


def test_ci_and_the_docs_name_the_system_packages():
    def words(name):
        return set((ROOT / name).read_text("utf-8").split())

    offscreen = {package.apt for package in (*QT_LIBRARIES.values(), CHINESE_FONT)}
    assert offscreen <= words(".ci/run")
    assert offscreen | {package.apt for package in X11_LIBRARIES.values()} <= words(
        "docs/install.md"
    )
