"""One file being read: its bytes, its text, and the rules that every format shares."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import IO, Any, cast

from kinner.core.formats.offsets import not_a_span
from kinner.core.formats.options import (
    BadRecord,
    ColumnNeeded,
    LooksLabelled,
    Loss,
    ReadOptions,
    Report,
)
from kinner.core.formats.sources import limits
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Document, SentenceRange, Span, Suggestion, trimmed

# A free guess goes wrong on short files, so the choice is among what our users' programs save.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)
_DROP_THEIR_MARK = ("utf-8-sig", "utf-16", "utf-32")  # the byte order mark
SQLITE_MAGIC = b"SQLite format 3\0"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAMPLE_BYTES = 1 << 20
_HEAD_LENGTH = 1 << 16
_PIECE_LENGTH = 1 << 18
_NO_IDS = ("", "-", "-1", "*", "_")
_NONE: frozenset[Span] = frozenset()
_FENCE = re.compile(r"^```[\w-]* *$", re.MULTILINE)
_LINE_END = re.compile(r"\r\n?")


class NoText(UserError):
    """The file is of a kind that holds nothing to import. In a folder, it is skipped."""

    @classmethod
    def saying(cls, message: Message) -> NoText:
        return cls(message.template, **message.values)


@dataclass
class Source:
    name: str  # for messages
    size: int
    open: Callable[[], IO[bytes]]
    options: ReadOptions = field(default_factory=ReadOptions)
    report: Report = field(default_factory=Report)
    progress: Progress = SILENT
    beside: Callable[[str], Source | None] = lambda name: None  # a file in the same folder
    title: str = ""  # for its document, where its own name would not tell it from another
    identity: str = ""  # the same for the same file, however it was reached

    @cached_property
    def path(self) -> PurePath:
        return PurePath(self.name)

    @cached_property
    def sample(self) -> bytes:
        with self.open() as file:
            return file.read(_SAMPLE_BYTES)

    @cached_property
    def encoding(self) -> str:
        """Empty if the file is not text."""
        import chardet

        found = self.options.encoding or chardet.detect(
            self.sample,
            max_bytes=_SAMPLE_BYTES,
            include_encodings=_ENCODINGS,
            compat_names=False,
            no_match_encoding="utf-8",
        ).get("encoding")
        if found == "ascii":  # as far as the sample goes
            found = "utf-8"
        if found and found not in self.report.encodings:
            self.report.encodings.append(found)
        return found or ""

    @cached_property
    def head(self) -> str:
        """The first lines, by which formats are recognised."""
        return self._unfenced(self._top)

    @cached_property
    def _top(self) -> str:
        text = self.sample.decode(self.encoding or "ascii", "replace").lstrip("\ufeff")
        if len(text) > _HEAD_LENGTH:
            text = text[:_HEAD_LENGTH].rpartition("\n")[0] or text[:_HEAD_LENGTH]
        return _LINE_END.sub("\n", text)

    def _unfenced(self, lines: str) -> str:
        """Blank lines for the fences around a file that was copied from a chat or a README."""
        return _FENCE.sub("", lines) if _FENCE.match(self._top.lstrip()) else lines

    def companion(self, name: str) -> Source | None:
        """Another file of the same folder, to be read in the same way."""
        found = self.beside(name)
        return found and replace(found, options=self.options, report=self.report, title=self.title)

    @property
    def is_zip(self) -> bool:
        return self.sample.startswith((b"PK\x03\x04", b"PK\x05\x06"))

    def check_text(self) -> None:
        """Refuses what would only be read as gibberish."""
        if self.sample.startswith(_OLD_OFFICE):
            raise NoText.saying(
                Message(
                    "{file} is an old Office file or has a password. Save it as .docx or .xlsx.",
                    file=self.name,
                )
            )
        if self.sample.startswith((SQLITE_MAGIC, b"{\\rtf")) or self._is_binary():
            raise NoText.saying(
                Message("{file} is not a kind of file that Kinner can read.", file=self.name)
            )

    def _is_binary(self) -> bool:
        """Naming an encoding does not make a picture text."""
        if not self.options.encoding:
            return not self.encoding
        return "\0" in self.head and "\ufffd" in self.head[:-1]

    def damaged(self) -> UserError:
        return UserError(
            "{file} is damaged or cut short. Save or download it again.", file=self.name
        )

    @contextmanager
    def _decoded(self, newline: str | None) -> Iterator[io.TextIOWrapper]:
        encoding = self.encoding or "utf-8"
        with io.TextIOWrapper(self.open(), encoding, newline=newline) as stream:
            try:
                yield stream
            except UnicodeError:
                raise UserError(
                    "{file}, line {line}: This is not {encoding} text. Choose the file's "
                    "encoding, or save it as UTF-8.",
                    file=self.name,
                    line=self._undecodable_line(encoding),
                    encoding=encoding,
                ) from None

    def _undecodable_line(self, encoding: str) -> int:
        with io.TextIOWrapper(self.open(), encoding, errors="replace") as stream:
            lines = iter(lambda: stream.readline(limits.MAX_RECORD_LENGTH), "")
            try:
                return next((at for at, line in enumerate(lines, 1) if "\ufffd" in line), 1)
            except UnicodeError:  # UTF-16 without its byte order mark
                return 1

    def pieces(self, *, exact: bool = False) -> Iterator[str]:
        """The text in pieces of any length. Unless `exact`, every line end becomes LF."""
        with self._decoded("" if exact else None) as stream:
            first = stream.read(1)
            if first != "\ufeff" or codecs.lookup(stream.encoding).name in _DROP_THEIR_MARK:
                yield first
            while piece := stream.read(_PIECE_LENGTH):
                self.progress.update(
                    min(1.0, cast(IO[bytes], stream.buffer).tell() / (self.size or 1))
                )
                yield piece

    def passages(self) -> Iterator[str]:
        """The text in runs of whole lines, each without its last line end."""
        waiting: list[str] = []
        for piece in self.pieces():
            whole, line_end, rest = piece.rpartition("\n")
            if line_end:
                yield self._unfenced("".join([*waiting, whole]))
                waiting = []
            waiting.append(rest)
            if len(waiting) * _PIECE_LENGTH > limits.MAX_RECORD_LENGTH:
                raise self.too_long()
        if last := "".join(waiting):
            yield self._unfenced(last)

    def too_long(self) -> UserError:
        return UserError(
            "{file} has a line or record of over {limit:,} characters. Split it.",
            file=self.name,
            limit=limits.MAX_RECORD_LENGTH,
        )

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers."""
        number = 0
        for passage in self.passages():
            for line in passage.split("\n"):
                number += 1
                if line and not line.isspace():
                    yield number, line

    @cached_property
    def text(self) -> str:
        """The exact text, or enough of it to show that it is too long for a document."""
        text = ""
        for piece in self.pieces(exact=True):
            text += piece
            if len(text) > limits.MAX_DOCUMENT_LENGTH:
                break
        return text

    def refuse(self, line: int, cause: Message) -> None:
        error = BadRecord(self.name, line, cause)
        if not self.options.skip_bad:
            raise error from None
        self.report.lose(Loss.BAD_RECORDS, example=error.message)

    def each[T, Made](
        self, records: Iterable[tuple[int, T]], convert: Callable[[T], Made]
    ) -> Iterator[Made]:
        """Converts records, and turns the `UserError` of one into a refusal of its line."""
        for line, record in records:
            try:
                document = convert(record)
            except UserError as error:
                if isinstance(error, ColumnNeeded | LooksLabelled):
                    raise
                self.refuse(line, error.message)
            else:
                yield document

    def whole(self, text: str, spans: Iterable[Span] = (), **rest: Any) -> Iterator[Document]:
        """The file as one document that bears its name."""
        name = self.title or self.path.stem
        return self.each([(1, text)], lambda _: self.document(text, spans, name=name, **rest))

    def saw(self, format_name: str) -> None:
        if format_name not in self.report.formats:
            self.report.formats.append(format_name)

    def checked(self, text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
        """Each span once, trimmed, in the file's order."""
        kept = {}
        for span in spans:
            check_span(text, span)
            if not (text[span[0]].isspace() or text[span[1] - 1].isspace()):
                kept[span] = True
            elif inside := trimmed(text, span):
                kept[inside] = True
            else:
                self.report.lose(Loss.BLANK_SPANS)
        return tuple(kept)

    def document(
        self,
        text: str,
        spans: Iterable[Span] = (),
        *,
        name: str = "",
        columns: Mapping[str, Any] | None = None,
        done: bool | None = None,
        ranges: Iterable[tuple[int, int]] | None = None,
        guesses: Iterable[Suggestion] | None = None,
        outside_ids: Mapping[Span, str] | None = None,
    ) -> Document:
        """`done` is what the file says of the record, and `ranges` are its sentences.

        A record with `guesses`, even with an empty list of them, is a model's and never done.
        """
        limits.check_length(len(text))
        kept = self.checked(text, spans) if spans else ()
        for _, _, label in kept:
            if label != label.strip():
                kept = self.checked(text, [it._replace(label=it.label.strip()) for it in kept])
                break
        if guesses is not None:
            done = False
        else:
            self.report.undeclared += done is None
            done = (bool(kept) or self.options.presume_done) if done is None else done
            done = done if self.options.complete is None else self.options.complete
        sentences = None if ranges is None else tuple([SentenceRange(*it, done) for it in ranges])
        offered: list[Suggestion] = []
        for it in guesses or ():
            offered += (Suggestion(*span, it.confidence) for span in self.checked(text, [it.span]))
        made = Document(text, kept, name, columns or {}, done, sentences, _NONE, (*offered,))
        return with_ids(made, outside_ids) if outside_ids else made

    def rejected(self, text: str, columns: Mapping[str, Any]) -> Document:
        """The text of a record that its annotator turned down. It is never done."""
        limits.check_length(len(text))
        self.report.lose(Loss.REJECTED)
        return Document(text, columns=columns)


def with_ids(document: Document, outside_ids: Mapping[Span, str]) -> Document:
    """With the ids of its spans' entities, given by the spans as the file has them."""
    present = set(document.spans)
    found = {
        inside: id_
        for span, id_ in outside_ids.items()
        if id_ not in _NO_IDS and (inside := trimmed(document.text, span)) in present and inside
    }
    return replace(document, outside_ids=found)


def check_span(text: str, span: Span) -> None:
    """Refuse a span that is malformed or outside its text."""
    start, end, label = span
    if type(start) is not int or type(end) is not int or type(label) is not str:
        raise not_a_span(list(span))
    if not 0 <= start < end <= len(text):
        raise UserError(
            "The span from {start} to {end} does not fit the text of {length} characters.",
            start=start,
            end=end,
            length=len(text),
        )
    if not label.strip():
        raise UserError("The span from {start} to {end} has no label.", start=start, end=end)
