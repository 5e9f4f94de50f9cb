"""The manual's pages in each language, and the places that links lead to."""

import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from kinner.gui.common.i18n import language

FOLDER = Path(str(files("kinner.docs"))).resolve()
PAGES = (
    *("tutorial", "terms", "annotating", "labels", "files", "training", "review", "entities"),
    *("teamwork", "suggestions", "transfer", "relations", "safety", "formats", "tagging"),
    *("papers", "command-line", "python", "install"),
)
_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


class Heading(NamedTuple):
    level: int
    text: str

    @property
    def anchor(self) -> str:
        """As GitHub makes it, so that one link serves there and in the window."""
        return re.sub(r"[^\w -]", "", self.text.lower()).replace(" ", "-")


class Place(NamedTuple):
    page: Path
    heading: int = 0  # counted from the page's title


def folder_of(code: str) -> Path:
    """The folder of a language's pages."""
    return FOLDER if code == "en" else FOLDER / code[:2]


def headings(page: Path) -> list[Heading]:
    prose = _CODE.sub("", page.read_text("utf-8"))
    found = re.findall(r"^(#+) (.+)", prose, re.MULTILINE)
    return [Heading(len(marks), text) for marks, text in found]


def follow(link: str, source: Path) -> Place:
    """Where a link on the page `source` leads."""
    name, _, anchor = link.partition("#")
    page = (source.parent / name).resolve() if name else source
    anchors = [heading.anchor for heading in headings(page)]
    return Place(page, anchors.index(anchor) if anchor else 0)


def locate(topic: str) -> Place:
    """A link to the English manual, as a place in the window's language."""
    english = follow(topic, FOLDER / "tutorial.md")
    return english._replace(page=folder_of(language()) / english.page.name)
