"""The lists that set-up depends on, each held against what it lists."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin;C:\Tools;", "C:\\a;" * 500 + "C:\\b"])
def test_the_installer_adds_its_folder_to_the_path_once_and_leaves_the_rest(path):
    edited = runpy.run_path(ROOT / "release/windows/user_path.py")["edited"]
    folder = r"C:\Users\张 三\Kinner\bin"
    installed = edited(edited(path, folder.lower(), add=True), folder, add=True)
    assert installed == (f"{path};{folder}" if path else folder)
    assert edited(installed, folder, add=False) == path


@pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for Linux")
def test_the_linux_menu_entry_starts_the_package_and_can_be_removed(tmp_path):
    package = shutil.copytree(ROOT / "release/linux", tmp_path / "我的 程序")
    shutil.copy(ROOT / "resources/logo.svg", package / "kinner.svg")
    python = package / "kinner-runtime/bin/python3.14"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"')
    python.chmod(0o755)
    home = tmp_path / "张 三"
    environment = {"HOME": str(home), "PATH": os.defpath}

    subprocess.check_call([package / "add-to-menu"], env=environment)
    entry = home / ".local/share/applications/kinner.desktop"
    (program,) = re.findall(r'^Exec="(.*)" open %f$', entry.read_text("utf-8"), re.MULTILINE)
    passed = subprocess.check_output([program, "a b.kinner"], env={"PATH": ""}, text=True)
    assert passed.splitlines() == ["-I", "-m", "kinner.cli", "a b.kinner"]

    subprocess.check_call([package / "add-to-menu", "--remove"], env=environment)
    assert not list(home.rglob("*kinner*"))
