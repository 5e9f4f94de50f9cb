"""Which column of a CoNLL file has the tokens and which the tags, judged by its first lines."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from kinner.core.formats.tags import HAS_CHINESE, OUTSIDE, PREFIXED, SUFFIXED, parse_tag

DOCSTART = "-DOCSTART-"
GUESSES = f"{DOCSTART}kinner-guesses"  # a first line that other readers skip as they do DOCSTART
COMMENT = re.compile(r"#\s*+[\w. -]{1,80} =(?: |$)|# id\s|# newdoc|# newpar")
_TAG_TITLE = re.compile(r"(?:ner|bio|iob|entity)?[ _]?(?:tags?|labels?)|ner|标签|标注", re.I)
_TOKEN_TITLE = re.compile(r"(?:token|word|char|form)s?|字符?|词", re.I)
_SPACES = re.compile(r"[ \t]+")
_BARE = re.compile(r"[^\W\d_][\w./&-]{0,60}")
_POSITIONED = re.compile("(?:\ufffd+|.)[0-9]{1,2}")
_CHUNKS = {"NP", "VP", "PP"}
_SAMPLE_ROWS = 1500
_TITLE_ROWS = 6
_MAX_WIDTH = 12


@dataclass(frozen=True)
class Layout:
    separator: str
    width: int
    token: int
    tag: int
    other_tags: tuple[int, ...] = ()  # further layers of entities
    sentence: int | None = None  # a column that numbers the sentences
    skipped: int = 0  # lines of title and header
    suffixed: bool = False  # `PER-B`
    characters: bool = False
    bare: bool = False  # `PER`, with no letter for its position
    positions: bool = False  # a digit after each character tells its place in its word

    def is_tag(self, cell: str) -> bool:
        return bool(_BARE.fullmatch(cell) if self.bare and cell != "O" else parse_tag(cell))


def cells_of(line: str, separator: str) -> list[str]:
    """A line that starts with a space has that space as its token."""
    if separator == " ":
        return _SPACES.split(line.rstrip(" \t"))
    all_quoted = line.startswith('"') and line.endswith('"')
    if '"' in line and (separator != "\t" or all_quoted) and len(line) < csv.field_size_limit():
        return next(csv.reader([line], delimiter=separator))
    if separator == "\t" and line.startswith(('""""\t', '","\t')):  # as Excel quotes them
        return [line[1], *line.split("\t")[1:]]
    return line.split(separator)


def find_layout(head: str) -> Layout | None:
    """The likeliest layout, or None if these are no columns of tokens and tags."""
    lines = head.split("\n")[:_SAMPLE_ROWS]
    found = [it for separator in "\t ,;" if (it := _layout(lines, separator))]
    return max(found, key=lambda it: it[0])[1] if found else None


def _layout(lines: list[str], separator: str) -> tuple[int, Layout] | None:
    """The layout under one separator, and how many rows it explains."""
    table = [[cell.strip() for cell in cells_of(line, separator)] for line in lines]
    top = enumerate(table[:_TITLE_ROWS], 1)
    skipped = next((at for at, row in top if any(map(_TAG_TITLE.fullmatch, row[1:]))), 0)
    if skipped and any(parse_tag(cell) for row in table[:skipped] for cell in row[1:]):
        skipped = 0
    rows = [
        row
        for line, row in zip(lines[skipped:], table[skipped:], strict=True)
        if any(row) and not COMMENT.match(line) and not line.startswith(DOCSTART)
        if not line.startswith("#") or any(map(parse_tag, row[1:]))
    ]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    if not 2 <= width <= _MAX_WIDTH:
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    bare = _are_bare_tags(columns[-1], len(rows))
    tagged = [at for at in range(1, width) if _are_tags(columns[at], len(rows))]
    if bare := bare and not any(PREFIXED.fullmatch(it) for at in tagged for it in columns[at]):
        tagged = [width - 1]
    if not tagged and width == 2 and _are_tags(columns[0], len(rows)):
        tagged = [0] if any(map(PREFIXED.fullmatch, columns[0])) else []
    if not tagged or 3 <= len(tagged) <= tagged[0]:  # or a whole sentence, and then its tags
        return None
    if (
        set(columns[tagged[-1]][1:]) == {"O"}
        and len(tagged) == 1
        and columns[tagged[0]][0].islower()
    ):
        return None  # a table, whose header would be the only tag
    named = [at for at in tagged if not _labels(columns[at]) & _CHUNKS] or tagged
    counted = _counts_up(columns[0]) and named[0] > 1
    header = table[skipped - 1][: named[0]] if skipped else []
    titled = (at for at, cell in enumerate(header) if _TOKEN_TITLE.fullmatch(cell))
    token = next(titled, int(counted or named == [0]))
    tag = named[0] if counted else named[-1]
    tokens, tags = columns[token], set(columns[tag])
    if sum(map(len, tokens)) > 25 * len(tokens):
        return None
    suffixes, prefixes = (sum(bool(it.fullmatch(t)) for t in tags) for it in (SUFFIXED, PREFIXED))
    chinese = bool(HAS_CHINESE("".join(tokens)))
    positions = chinese and sum(map(bool, map(_POSITIONED.fullmatch, tokens))) > 0.95 * len(tokens)
    single = positions or sum(len(it.strip("\ufffd")) <= 1 for it in tokens) > 0.95 * len(tokens)
    return sum(bare or bool(parse_tag(it)) for it in columns[tag]), Layout(
        *(separator, width, token, tag, tuple(at for at in named if at != tag)),
        sentence=0 if token and header and re.match("(?i)sent|句", header[0]) else None,
        skipped=skipped,
        suffixed=suffixes > prefixes and not bare,
        characters=single and chinese,
        bare=bare,
        positions=positions,
    )


def _are_tags(cells: tuple[str, ...], rows: int) -> bool:
    """Bare letters alone are no evidence: a table may have grades or sizes."""
    tags = [cell for cell in cells if parse_tag(cell)]
    evident = any(
        tag in OUTSIDE or (len(tag) > 2 and (tag[0].isupper() or tag[-1].isupper())) for tag in tags
    )
    return evident and len(tags) + any(len(tag) > 2 for tag in tags) / 2 > rows / 2


def _are_bare_tags(cells: tuple[str, ...], rows: int) -> bool:
    """Many an O among a few words. Blood groups have an O too, but among single letters."""
    labels = [cell for cell in cells if cell != "O"]
    worded = all(_BARE.fullmatch(it) and not (len(it) == 1 and it.isascii()) for it in labels)
    plain = sum(not parse_tag(it) for it in labels) > len(labels) / 2
    outside = len(cells) - len(labels)
    return worded and plain and len(cells) > 0.9 * rows and outside >= max(2, len(cells) / 5)


def _labels(cells: tuple[str, ...]) -> set[str]:
    return {parsed[1] for parsed in map(parse_tag, set(cells)) if parsed}


def _counts_up(cells: tuple[str, ...]) -> bool:
    ends = (cell.rpartition("-")[2] for cell in cells)  # 2-1 is the second sentence's first token
    numbers = [int(cell) for cell in ends if cell.isdecimal() and len(cell) < 10]
    steps = [right in (left + 1, 0, 1) for left, right in pairwise(numbers)]
    return len(numbers) > 0.8 * len(cells) and sum(steps) >= 0.8 * len(steps)
