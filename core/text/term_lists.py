"""Making sense of a dictionary file's rows: which hold terms, and which column has the labels."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from kinner.core.messages import UserError
from kinner.core.text.tokens import is_chinese

MAX_TERMS = 300_000
MAX_TERM_LENGTH = 500
MAX_NEW_LABELS = 200

_TERM_TITLES = re.compile(
    r"(terms?|words?|entity|entities|names?|text|phrase|pattern|词[条语汇]?|术语|实体|.{0,4}名称)"
)
_LABEL_TITLES = re.compile(
    r"(entity[ _])?(label|type|category|class|tag)|.{0,2}(标签|类型|类别|分类)"
)
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_CAPITALS = re.compile(r"[A-Z][A-Z_-]+")
_TOP_ROWS = 10

Rows = Sequence[Sequence[str]]


class Layout(NamedTuple):
    skipped: int  # rows of title and header
    term: int
    label: int | None


def tidy(rows: Rows) -> list[list[str]]:
    """Stripped rows of one width, without empty rows and columns."""
    kept = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    if not kept:
        raise UserError("The file has no terms.")
    used = sorted({at for row in kept for at, cell in enumerate(row) if cell})
    kept = [[row[at] if at < len(row) else "" for at in used] for row in kept]
    return _split_at_spaces(kept) if len(used) == 1 else kept


def _split_at_spaces(rows: list[list[str]]) -> list[list[str]]:
    split = [_term_and_label(cell) for (cell,) in rows]
    return split if sum(bool(label) for _, label in split) >= 0.8 * len(rows) else rows


def _term_and_label(line: str) -> list[str]:
    """Splits `北京 地点`, `New York LOC` and a segmenter's `云计算 5 n`, but not `New York`."""
    *term, last = line.rsplit(maxsplit=1)
    if not term or not (is_chinese(term) or _CAPITALS.fullmatch(last)):
        return [line, ""]
    first, *rest = term[0].split()
    counted = len(rest) == 1 and rest[0].isdigit() and is_chinese([first])
    return [first if counted else term[0], last]


def propose_layout(rows: Rows, labels: Collection[str]) -> Layout:
    """A guess for the user to look over. `rows` are tidy."""
    for at, row in enumerate(rows[:_TOP_ROWS]):
        term, label = (_titled(row, titles) for titles in (_TERM_TITLES, _LABEL_TITLES))
        if len(row) == 1 and term is not None and at < 3:
            return Layout(at + 1, 0, None)
        titled = label is not None or (term is not None and row[term] not in labels)
        if titled and sum(map(bool, row)) > 1:
            guess = _by_content(rows[at + 1 :], labels)
            others = [column for column in range(len(row)) if column != label]
            column = next(it for it in (term, guess.term, *others) if it in others)
            other = guess.label if guess.label != column else None
            return Layout(at + 1, column or 0, other if label is None else label)
    return _by_content(rows, labels)


def _titled(row: Sequence[str], titles: re.Pattern[str]) -> int | None:
    return next((at for at, cell in enumerate(row) if titles.fullmatch(cell.casefold())), None)


def _by_content(rows: Rows, labels: Collection[str]) -> Layout:
    """Terms differ from row to row, labels repeat, and numbers are neither."""
    columns = dict(enumerate(Counter(filter(None, cells)) for cells in zip(*rows, strict=True)))
    worded = [
        at
        for at, cells in columns.items()
        if 2 * sum(not _NUMBER.fullmatch(cell) for cell in cells) > len(cells)
    ]
    known = {at: sum(columns[at][name] for name in labels) for at in worded}
    term = max(worded, key=lambda at: (len(columns[at]) - known[at], -at), default=0)
    few = [at for at in worded if at != term and len(columns[at]) <= MAX_NEW_LABELS]
    label = min(few, key=lambda at: (-known[at], len(columns[at])), default=None)
    # A title fills one cell, above rows that all have a label.
    full = [at for at, row in enumerate(rows) if label is not None and row[term] and row[label]]
    titles = full[0] if full and len(full) == len(rows) - full[0] > 2 * full[0] else 0
    return Layout(titles, term, label)


def labelled_terms(rows: Rows, layout: Layout, labels: Collection[str]) -> dict[str, str]:
    """Each term with its label, or "" for none. Of a repeated term, the first label stays."""
    spellings = {name.casefold(): name for name in labels}
    found: dict[str, str] = {}
    for row in rows[layout.skipped :]:
        term = row[layout.term]
        name = "" if layout.label is None else " ".join(row[layout.label].split())
        if len(term) > MAX_TERM_LENGTH:
            raise UserError(
                "“{start}…” is too long for a term. Is this a term list?", start=term[:20]
            )
        if term and not found.get(term):
            found[term] = name if name in labels else spellings.setdefault(name.casefold(), name)
    if not found:
        raise UserError("The file has no terms.")
    if len(set(found.values()) - {*labels, ""}) > MAX_NEW_LABELS:
        raise UserError(
            "That column has over {limit} different labels. Choose another.", limit=MAX_NEW_LABELS
        )
    return found
