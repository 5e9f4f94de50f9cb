"""The visible text of an HTML page, with a blank line between blocks."""

import re
from collections.abc import Iterator

from kinner.core.formats.documents.plain import prose
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import Source
from kinner.core.values import Document

_OPENING = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?>.*?-->)\s*)*<(?:!doctype html|html|head|body|meta)\b",
    re.IGNORECASE | re.DOTALL,
)
_HIDDEN = {"head", "script", "style", "noscript", "template", "svg", "rt", "rp"}
_BLOCKS = {
    *("p", "div", "br", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre"),
    *("section", "article", "header", "footer", "nav", "aside", "main", "blockquote", "table"),
    *("dt", "dd", "ul", "ol", "figcaption", "caption", "option", "address", "summary"),
}
_GAP = "\0"  # between blocks; the parser passes on no such character
_SPACES = re.compile(r"[ \t\r\n\f]+")


def recognises(source: Source) -> bool:
    fragment = source.path.suffix.lower() in (".html", ".htm", ".xhtml") and "<" in source.head
    return fragment or bool(_OPENING.match(source.head))


class _Collector:
    """A parser target, so that no tree is built and nesting has no limit."""

    def __init__(self) -> None:
        self.lines: list[list[str]] = [[]]
        self.hidden = self.preformatted = 0

    def start(self, tag: str, attributes: object) -> None:
        self._cross(tag, 1)

    def end(self, tag: str) -> None:
        self._cross(tag, -1)

    def _cross(self, tag: str, step: int) -> None:
        self.hidden += step * (tag in _HIDDEN)
        self.preformatted += step * (tag == "pre")
        if tag in _BLOCKS and (step > 0 or tag != "br"):
            self.lines += [[]] if tag == "br" else [[_GAP], []]

    def data(self, text: str) -> None:
        if not self.hidden:
            first, *others = text.split("\n") if self.preformatted else [text]
            self.lines[-1].append(first)
            self.lines += [[line] for line in others]

    def close(self) -> str:
        lines = (_SPACES.sub(" ", "".join(line)).strip() for line in self.lines)
        blocks = "\n".join(filter(None, lines)).split(_GAP)
        return "\n\n".join(filter(None, (it.strip("\n") for it in blocks)))


def read(source: Source) -> Iterator[Document]:
    from lxml import etree

    limits.check_size(source.name, source.size, limits.MAX_WHOLE_BYTES)
    parser = etree.HTMLParser(target=_Collector(), encoding="utf-8", huge_tree=True)
    parser.feed(b" ")
    for piece in source.pieces():
        parser.feed(piece.encode())
    return prose(source, parser.close(), "html")
