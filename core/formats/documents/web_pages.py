"""The visible text of an HTML page, with a blank line between blocks, and what its head states."""

import re
from collections.abc import Iterator, Mapping

from kinner.core.formats.documents.file_facts import fact_columns, with_columns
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

# Names in Open Graph, schema.org, Dublin Core and Chinese government pages, the surest first.
_TITLES = ("articletitle", "og:title", "headline", "citation_title", "dc.title", "title")
_DAYS = (
    *("article:published_time", "datepublished", "pubdate", "publishdate"),
    *("citation_publication_date", "citation_date", "dc.date", "date"),
)
_SOURCES = (
    *("contentsource", "source", "og:site_name", "sitename"),
    *("citation_journal_title", "dc.publisher", "publisher"),
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')  # in JSON-LD


def recognises(source: Source) -> bool:
    fragment = source.path.suffix.lower() in (".html", ".htm", ".xhtml") and "<" in source.head
    return fragment or bool(_OPENING.match(source.head))


class _Collector:
    """A parser target, so that no tree is built and nesting has no limit."""

    def __init__(self) -> None:
        self.lines: list[list[str]] = [[]]
        self.hidden = self.preformatted = self._in_picture = 0
        self.stated: dict[str, str] = {}  # the first value of each name
        self._own_text: list[str] = []  # of the element that opened last

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._cross(tag, 1)
        self._own_text = []
        self._in_picture += tag == "svg"
        if value := attributes.get("content") or attributes.get("datetime"):
            for name in filter(None, map(attributes.get, ("name", "property", "itemprop"))):
                self.stated.setdefault(name.lower(), value)

    def end(self, tag: str) -> None:
        self._cross(tag, -1)
        self._in_picture -= tag == "svg"
        if tag == "title" and not self._in_picture:
            self.stated.setdefault("title", "".join(self._own_text))
        elif tag == "script" and (match := _LINKED_DATE.search("".join(self._own_text))):
            self.stated.setdefault("datepublished", match[1])

    def _cross(self, tag: str, step: int) -> None:
        self.hidden += step * (tag in _HIDDEN)
        self.preformatted += step * (tag == "pre")
        if tag in _BLOCKS and (step > 0 or tag != "br"):
            self.lines += [[]] if tag == "br" else [[_GAP], []]

    def data(self, text: str) -> None:
        self._own_text.append(text)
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
    page = _Collector()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(b" ")
    for piece in source.pieces():
        parser.feed(piece.encode())
    documents = prose(source, parser.close(), "html")
    facts = fact_columns(*(map(page.stated.get, it) for it in (_TITLES, _DAYS, _SOURCES)))
    return with_columns(documents, facts)
