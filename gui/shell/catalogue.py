"""Brings the translation catalogues up to date: `python -m kinner.gui.shell.catalogue`.

Qt's lupdate files strings by class and does not know `Message` and `UserError`, so the literals
are collected here. Translate what is new in Qt Linguist, then run this again to compile it.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree as xml

from kinner.gui.common.i18n import CONTEXT, LANGUAGES, TRANSLATIONS

_LAYERS = ("core", "storage", "app", "gui", "cli")
_MARKERS = {"tr", "Message", "UserError", "DamagedProject"}
CATALOGUES = {code: TRANSLATIONS / f"kinner_{code}.ts" for code in LANGUAGES if code != "en"}


def literals() -> dict[str, str]:
    """Each string for the user, with the first module that has it."""
    found: dict[str, str] = {}
    for layer in _LAYERS:
        folder = Path(str(files(f"kinner.{layer}")))
        for path in sorted(folder.rglob("*.py")):
            for text in _marked(ast.parse(path.read_bytes())):
                found.setdefault(text, path.relative_to(folder.parent).as_posix())
    return found


def _marked(tree: ast.AST) -> Iterator[str]:
    markers = _MARKERS | {
        node.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef) and "UserError" in map(ast.unparse, node.bases)
    }
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args)
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        first = call.args[0]
        if ast.unparse(call.func) in markers and isinstance(first, ast.Constant):
            yield str(first.value)


def read_catalogue(path: Path) -> dict[str, str]:
    messages = xml.parse(path).iter("message") if path.exists() else ()
    return {it.findtext("source", ""): it.findtext("translation", "") for it in messages}


def write_catalogue(code: str, translations: dict[str, str]) -> int:
    """Write the .ts file and compile it. Returns how many strings lack a translation."""
    root = xml.Element("TS", version="2.1", language=code, sourcelanguage="en")
    context = xml.SubElement(root, "context")
    xml.SubElement(context, "name").text = CONTEXT
    for text, module in literals().items():
        message = xml.SubElement(context, "message")
        xml.SubElement(message, "location", filename=f"../../{module}")
        xml.SubElement(message, "source").text = text
        state = {} if translations.get(text) else {"type": "unfinished"}
        xml.SubElement(message, "translation", state).text = translations.get(text)
    xml.indent(root, "")
    header = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    CATALOGUES[code].write_text(f"{header}{xml.tostring(root, 'unicode')}\n", "utf-8", newline="\n")
    lrelease = Path(sys.executable).with_name("pyside6-lrelease")
    subprocess.run([lrelease, "-silent", *TRANSLATIONS.glob(f"*_{code}.ts")], check=True)
    return len(root.findall(".//translation[@type]"))


if __name__ == "__main__":
    for code, path in CATALOGUES.items():
        print(f"{path.name}: {write_catalogue(code, read_catalogue(path))} to translate")
