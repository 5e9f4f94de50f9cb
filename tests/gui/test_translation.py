import ast
import re
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtCore import QCoreApplication, QLocale, QTranslator
from PySide6.QtWidgets import QAbstractButton, QLabel

from kinner.gui.common import i18n
from kinner.gui.common.preferences import preferences
from kinner.gui.shell.catalogue import CATALOGUES, literals, read_catalogue

ADVICE = "Run `python -m kinner.gui.shell.catalogue`, translate what is new, and run it again."


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("path", CATALOGUES.values(), ids=CATALOGUES)
def test_every_string_is_translated_with_its_fields_and_compiled(qapp, path):
    catalogue, compiled = read_catalogue(path), QTranslator()
    assert compiled.load(str(path.with_suffix(".qm")))
    assert [text for text in literals() if not catalogue.get(text)] == [], ADVICE
    for text, translation in catalogue.items():
        assert fields(translation) == fields(text), text
        assert compiled.translate(i18n.CONTEXT, text) == translation, ADVICE


def test_only_literals_are_handed_to_tr():
    computed = [
        f"{path.name}:{node.lineno}"
        for path in Path(str(files("kinner.gui"))).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "tr"
        and not isinstance(node.args[0], ast.Constant)
    ]
    assert computed == []


@pytest.mark.parametrize(
    ("system", "chosen", "expected"),
    [("zh_CN", "", "zh_CN"), ("zh_TW", "", "zh_CN"), ("de_DE", "", "en"), ("zh_CN", "en", "en")],
)
def test_the_language_follows_the_system_until_one_is_chosen(monkeypatch, system, chosen, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    preferences().setValue("language", chosen)
    assert i18n.language() == expected


def test_switching_translates_every_page_and_qts_own_words(window, fill, settle):
    fill("北京大学在北京。", labels=["地点"])
    window.workspace.show_page("models")
    window.run("language_zh_CN")
    assert window.workspace.current.title == "模型"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
    window.workspace.build_pages()
    settle()
    widgets = [*window.findChildren(QLabel), *window.findChildren(QAbstractButton)]
    shown = [it.text() for it in widgets if window.workspace.isAncestorOf(it)]
    shown += [entry.command.text for entry in window.table]
    english = {text for text in shown if re.fullmatch(r"[A-Z]?[a-z ]{4,}[.…]?", text)}
    assert english == {"English"}
    window.run("language_en")
    assert window.workspace.current.title == "Models"
