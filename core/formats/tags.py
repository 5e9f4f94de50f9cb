"""Tokens with tags, in any scheme, to text with spans and back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from kinner.core.formats.done import flattened, sentences_of
from kinner.core.formats.options import Report
from kinner.core.messages import UserError
from kinner.core.text.tokens import is_chinese, words
from kinner.core.values import Document, Span

UNTYPED = "ENTITY"  # the label for tags that are a bare B or I
OUTSIDE = ("O", "o")

PREFIXED = re.compile(r"([BIMELSU])[-_](\S.{0,200})", re.IGNORECASE)
SUFFIXED = re.compile(r"(\S.{0,200})[-_]([BIMELSU])", re.IGNORECASE)
# Names that are hardly ever anything but an entity's label
USUAL_LABEL = re.compile(
    r"(?:PER|LOC|ORG|GPE)(?:\.N[AO]M)?|MISC|(?i:person|location|organi[sz]ation|disease|chemical)"
    r"|(?:person|company|org|product)_name|PRODUCT|DRUG|GENE|人名|地名|机构名?|组织|疾病|症状|药物"
)
_TAG_GAPS = re.compile(r"[\s\x02,]+")
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
HAS_CHINESE = re.compile(f"[{_UNSPACED}]").search
_NO_SPACE_BESIDE = re.compile(f"[{_UNSPACED}\\s]").match
_CHINESE_TOKEN = re.compile(r"\S|(?<=[A-Za-z0-9])\s(?=\s*[A-Za-z0-9])")

Ranges = tuple[Sequence[int], Sequence[int]]  # where tokens start, and where they end


@lru_cache(maxsize=4096)
def parse_tag(tag: str, suffixed: bool = False) -> tuple[str, str] | None:
    """The position letter and the label, which is empty for `O`."""
    if tag in OUTSIDE:
        return "O", ""
    if suffixed and (match := SUFFIXED.fullmatch(tag)):
        return match[2].upper(), match[1]
    if match := PREFIXED.fullmatch(tag):
        return match[1].upper(), match[2]
    if match := SUFFIXED.fullmatch(tag):
        return match[2].upper(), match[1]
    return (tag, UNTYPED) if tag in ("B", "I", "M", "E", "S") else None


def tag_list(cell: str) -> list[str] | None:
    """The tags, if the cell is nothing but two or more of them."""
    tags = _TAG_GAPS.split(cell.strip())
    if len(tags) < 2 or not all(map(parse_tag, tags)):
        return None
    return tags if "O" in tags or any(len(it) > 2 and it[0] in "IM" for it in tags) else None


def not_a_tag(tag: object) -> UserError:
    return UserError("“{tag}” is not a tag such as O, B-PER or I-PER.", tag=str(tag)[:60])


def tagged_spans(ranges: Ranges, tags: Sequence[str], suffixed: bool = False) -> list[Span]:
    """An inner tag that continues nothing starts a span, as in IOB1."""
    starts, ends = ranges
    found: list[list[int]] = []
    labels: list[str] = []
    continued_at = -1
    for at, tag in [it for it in enumerate(tags) if it[1] != "O"]:
        if not (parsed := parse_tag(tag, suffixed)):
            raise not_a_tag(tag)
        position, label = parsed
        if at == continued_at and position in "IMEL" and labels[-1] == label:
            found[-1][1] = at
        elif label:
            found.append([at, at])
            labels.append(label)
        continued_at = at + 1 if position in "BIM" else -1
    return [Span(starts[a], ends[b], name) for (a, b), name in zip(found, labels, strict=True)]


def joined(tokens: Sequence[str], characters: bool = False) -> tuple[str, Ranges]:
    """Chinese tokens join without spaces, as does all of a file that has `characters` a line."""
    text = "".join(tokens)
    chinese = not text.isascii() and HAS_CHINESE(text)
    if len(text) == len(tokens) and (characters or chinese) and all(tokens):
        return text, (range(len(text)), range(1, len(text) + 1))
    if chinese or " " in text:
        spaced = [
            token + " " if _spaced(token[-1:], following[:1]) else token
            for token, following in zip(tokens, [*tokens[1:], ""], strict=False)
        ]
        starts = [0, *accumulate(map(len, spaced))]
        ends = [start + len(token) for start, token in zip(starts, tokens, strict=False)]
        return "".join(spaced), (starts, ends)
    starts = [0, *accumulate([len(token) + 1 for token in tokens])]
    return " ".join(tokens), (starts, [start - 1 for start in starts[1:]])


def _spaced(left: str, right: str) -> bool:
    return bool(left and right) and not (_NO_SPACE_BESIDE(left) or _NO_SPACE_BESIDE(right))


def aligned(text: str, tokens: Iterable[str]) -> Ranges | None:
    """Where the tokens lie in their true text, if nothing but white space is between them."""
    starts, ends, at = [], [], 0
    for token in tokens:
        start = text.find(token, at)
        if start < 0 or text[at:start].strip():
            return None
        at = start + len(token)
        starts.append(start)
        ends.append(at)
    return starts, ends


def tagged_sentences(
    documents: Iterable[Document], report: Report, positions: str = "BIIB"
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Text, tokens and tags. `positions` has the letters for first, inner, last and only."""
    for document in documents:
        for text, spans in sentences_of(document):
            # Between two English words in Chinese text, a space is a token too.
            cut = _CHINESE_TOKEN.findall if HAS_CHINESE(text) and is_chinese([text]) else words
            tokens: list[str] = []
            tags: list[str] = []
            at = 0
            for start, end, label in flattened(spans, report):
                tokens += cut(text[at:start]) if cut is words else _between(text, at, start)
                tags += ["O"] * (len(tokens) - len(tags))
                tokens += cut(text[start:end])
                tags += _span_tags(label, len(tokens) - len(tags), positions)
                at = end
            tokens += cut(text[at:]) if cut is words else _between(text, at, len(text))
            if tokens:
                yield text, tokens, tags + ["O"] * (len(tokens) - len(tags))


def _between(text: str, start: int, end: int) -> list[str]:
    """The characters of a stretch, with a space at its end judged by what follows it."""
    if start < end < len(text) and text[end - 1].isspace():
        return _CHINESE_TOKEN.findall(text, start, end + 1)[:-1]
    return _CHINESE_TOKEN.findall(text, start, end)


def _span_tags(label: str, count: int, positions: str) -> list[str]:
    first, inner, last, only = tuple(positions)
    if count < 2:
        return [f"{only}-{label}"] * count
    return [f"{first}-{label}", *[f"{inner}-{label}"] * (count - 2), f"{last}-{label}"]
