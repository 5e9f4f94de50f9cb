"""Reading CoNLL columns: a token a line, and a blank line after each sentence."""

import re
from collections.abc import Iterator
from itertools import chain

from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import (
    OUTSIDE,
    aligned,
    joined,
    not_a_tag,
    parse_tag,
    tagged_spans,
)
from kinner.core.formats.tokens.conll_layout import (
    COMMENT,
    DOCSTART,
    GUESSES,
    Layout,
    cells_of,
    find_layout,
)
from kinner.core.formats.tokens.gathering import Gathered
from kinner.core.messages import UserError
from kinner.core.values import Document, Span

_LONG_BLOCK = 200_000  # characters of a file without blank lines that are taken at a time
_DOCSTART_LINE = re.compile(f"^(?={DOCSTART})", re.MULTILINE)

Columns = list[list[str]]


def recognises(source: Source) -> bool:
    return find_layout(source.head) is not None


def read(source: Source) -> Iterator[Document]:
    """A document a sentence, unless the file marks where its documents start."""
    layout = find_layout(source.head) or Layout(" ", 2, 0, 1)
    gathered = Gathered(source)
    for line, block in _blocks(source, layout):
        true_text = None
        while block.startswith(("#", DOCSTART)):
            first, _, rest = block.partition("\n")
            if not _is_comment(first, layout):
                break
            if first.startswith(GUESSES):
                yield from gathered.finish()
                gathered.guessed = True
            elif first.startswith((DOCSTART, "# newdoc")):
                yield from gathered.begin(first.partition(" = ")[2].strip())
            elif first.startswith("# text = "):
                true_text = first.removeprefix("# text = ").strip()
            line, block = line + 1, rest
        if not block or not (columns := _columns(source, layout, line, block)):
            continue
        for part in _sentences(columns, layout):
            yield from gathered.add(line, *_sentence(source, layout, part, true_text))
    yield from gathered.finish()


def _blocks(source: Source, layout: Layout) -> Iterator[tuple[int, str]]:
    """Runs of lines without a blank one, each with the number of its first line."""
    gaps = re.compile(f"(\n(?:[ \t\u3000{layout.separator}]*\n)+)")
    # The blank lines put in front make a gap of those at the file's start.
    line, rest, skip = -1, "\n\n", layout.skipped
    for passage in chain(source.passages(), [""]):
        if skip:
            *skipped, passage = (passage + "\n").split("\n", skip)
            line, skip, passage = line + len(skipped), skip - len(skipped), passage[:-1]
        *parts, rest = gaps.split(rest + passage + "\n")
        if len(rest) > _LONG_BLOCK:
            cut = _last_break(rest, layout)
            parts, rest = [*parts, rest[:cut], ""], rest[cut:]
        for block, gap in zip(parts[::2], parts[1::2], strict=True):
            for piece in _DOCSTART_LINE.split(block) if DOCSTART in block[1:] else [block]:
                if piece:
                    yield line, piece.removesuffix("\n")
                    line += piece.count("\n")
            line += gap.count("\n")
        if not rest:
            line, rest = line - 2, "\n\n"


def _last_break(block: str, layout: Layout) -> int:
    """Where a block may be cut: after a full stop or else before any token outside a span."""
    separator = re.escape(layout.separator)
    for pattern in (f"\n[。.!?！？]{separator}+[^\n]*O\n", f"{separator}O\n"):
        if found := re.search(pattern, block[-_LONG_BLOCK // 4 :]):
            return len(block) - _LONG_BLOCK // 4 + found.end()
    return block.rindex("\n", 0, len(block)) + 1


def _is_comment(line: str, layout: Layout) -> bool:
    if line.startswith(DOCSTART) or COMMENT.match(line):
        return True
    cells = _row(line, layout)
    if not line.startswith("#"):
        return False
    return len(cells) != layout.width or (len(cells) > 2 and not layout.is_tag(cells[layout.tag]))


def _row(line: str, layout: Layout) -> list[str]:
    cells = cells_of(line, layout.separator)
    if len(cells) != layout.width:
        while len(cells) > layout.width and not cells[-1].strip():
            cells.pop()
        if layout.separator == "\t" and len(cells) == 1:
            cells = cells_of(line, " ")
        if layout.width == 2 < len(cells) and parse_tag(cells[-1]) and not line.startswith("# "):
            # The token holds the separator, or is it.
            cells = [layout.separator.join(cells[:-1]).strip(" "), cells[-1]]
    return cells


def _columns(source: Source, layout: Layout, line: int, block: str) -> Columns | None:
    width, separator = layout.width, layout.separator
    cells = block.replace("\n", separator).split(separator)
    tags = cells[layout.tag :: width]
    quoted = separator != " " and ('""""' in block or '","' in block or separator != "\t")
    regular = len(cells) == width * (block.count("\n") + 1) and not quoted
    if regular and all(it == it.strip() and layout.is_tag(it) for it in set(tags)):
        return [cells[at::width] for at in range(width)]
    rows = []
    for number, text in enumerate(block.split("\n"), line):
        row = _row(text, layout)
        if len(row) > layout.tag and layout.is_tag(tag := row[layout.tag].strip()):
            row[layout.tag] = tag
            rows.append((row + [""] * width)[:width])
        elif not _is_comment(text, layout):
            missing = UserError(
                "This line needs a token and its tag in {count} columns.", count=width
            )
            cause = not_a_tag(row[layout.tag]) if len(row) == width else missing
            source.refuse(number, cause.message)
            return None
    return [list(column) for column in zip(*rows, strict=True)]


def _sentences(columns: Columns, layout: Layout) -> list[Columns]:
    """A table may number its sentences, on their first row or on all, instead of leaving gaps."""
    if layout.sentence is None:
        return [columns]
    numbers = columns[layout.sentence]
    starts = [at for at, it in enumerate(numbers) if not at or it not in ("", numbers[at - 1])]
    ends = [*starts[1:], len(numbers)]
    return [[it[start:end] for it in columns] for start, end in zip(starts, ends, strict=True)]


def _sentence(
    source: Source, layout: Layout, columns: Columns, true_text: str | None
) -> tuple[str, list[Span]]:
    tokens = columns[layout.token]
    if layout.positions:
        tokens = [token[:1] + token[1:].rstrip("0123456789") for token in tokens]
    if "\ufffd\ufffd" in "".join(
        tokens
    ):  # the bytes of half an emoji, which stand for one character
        tokens = [token if token.strip("\ufffd") else token[:1] for token in tokens]
    if not all(tokens):
        tokens = [token or " " for token in tokens]
    if true_text and (found := aligned(true_text, tokens)):
        text, ranges = true_text, found
    else:
        text, ranges = joined(tokens, layout.characters)
    for other in layout.other_tags:
        tags = [tag if parse_tag(tag) else "O" for tag in columns[other]]
        source.report.lose(Loss.OTHER_ANNOTATIONS, len(tagged_spans(ranges, tags)))
    tags = columns[layout.tag]
    if layout.bare:
        tags = [tag if tag in OUTSIDE else f"I-{tag}" for tag in tags]
    return text, tagged_spans(ranges, tags, layout.suffixed)
