"""What callers tell readers and writers, and what those tell them back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from kinner.core.formats.registry import READ_FORMATS
from kinner.core.formats.triple_wording import ENGLISH, TripleWording
from kinner.core.messages import Message, UserError


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # None: recognised by content
    encoding: str | None = None
    text_column: str | None = None  # of a table, or the key of a JSON record
    tag_names: tuple[str, ...] = ()  # what integer tags stand for
    complete: bool | None = None  # None: as the file says, else done where it has spans
    presume_done: bool = False  # a record of which the file says nothing, even without spans
    skip_bad: bool = False
    lines: bool | None = None  # a document a line; None: only if too long for one document
    label_names: Mapping[str, str] = field(default_factory=dict)  # the project's for the file's


@dataclass(frozen=True)
class WriteOptions:
    format: str | None = None  # None: by the extension
    split: tuple[float, float, float] | None = None  # shares of train, dev and test
    seed: int = 0
    guesses: bool = False  # suggestions are written as the spans, and marked as a model's
    triple_wording: TripleWording = ENGLISH


class LateLabels(StrEnum):
    """What an export does with sentences that were done before a label came."""

    ABSENT = auto()  # they hold none of it
    OMIT = auto()  # the label is left out, in all sentences
    SKIP = auto()  # they are left out


class Loss(StrEnum):
    """A kind of thing that could not be kept as it was."""

    BAD_RECORDS = auto()
    FILES = auto()
    BAD_FILES = auto()
    TITLES = auto()
    REJECTED = auto()
    RELATIONS = auto()
    FRAGMENTS = auto()
    ATTRIBUTES = auto()
    OTHER_ANNOTATIONS = auto()
    OTHER_ANNOTATORS = auto()
    DISPUTES = auto()
    BLANK_SPANS = auto()
    UNFOUND_NAMES = auto()
    UNSURE_OFFSETS = auto()
    SENTENCES = auto()
    PAGES = auto()
    NOT_DONE = auto()
    LATE_LABELS = auto()
    SHOWN_AS_DONE = auto()
    OVERLAPS = auto()
    SUGGESTIONS = auto()
    RENAMED_LABELS = auto()
    NOTES = auto()
    EMPTY_PARTS = auto()


_WORDING = {
    Loss.BAD_RECORDS: Message("Bad records skipped: {count:,}."),
    Loss.FILES: Message("Files skipped because they hold no text to import: {count:,}."),
    Loss.BAD_FILES: Message("Files skipped from where they could not be read: {count:,}."),
    Loss.TITLES: Message("Lines of title above the records left out: {count:,}."),
    Loss.REJECTED: Message("Rejected or cancelled records, whose spans were left out: {count:,}."),
    Loss.RELATIONS: Message("Relations left out: {count:,}."),
    Loss.FRAGMENTS: Message("Spans in fragments, kept as one stretch of text: {count:,}."),
    Loss.ATTRIBUTES: Message("Attributes of spans left out: {count:,}."),
    Loss.OTHER_ANNOTATIONS: Message("Other kinds or layers of annotation left out: {count:,}."),
    Loss.OTHER_ANNOTATORS: Message("Further annotations of the same text left out: {count:,}."),
    Loss.DISPUTES: Message(
        "Texts on which annotators disagree, whose disputed spans became suggestions: {count:,}."
    ),
    Loss.BLANK_SPANS: Message("Spans of nothing but white space left out: {count:,}."),
    Loss.UNFOUND_NAMES: Message("Entities left out because their text lacks them: {count:,}."),
    Loss.UNSURE_OFFSETS: Message(
        "Records whose spans follow an emoji or a rare character and may be shifted: {count:,}. "
        "Please check them."
    ),
    Loss.SENTENCES: Message(
        "Records edited since their export, whose sentences were split anew: {count:,}."
    ),
    Loss.PAGES: Message("PDF pages without text, such as scans: {count:,}."),
    Loss.NOT_DONE: Message("Sentences left out because they are not done: {count:,}."),
    Loss.LATE_LABELS: Message(
        "Sentences left out because they were done before a label was added: {count:,}."
    ),
    Loss.SHOWN_AS_DONE: Message(
        "Sentences that are not done for every label, written to keep their documents whole: "
        "{count:,}. Other tools cannot tell them from done ones."
    ),
    Loss.OVERLAPS: Message("Nested or overlapping spans left out: {count:,}."),
    Loss.SUGGESTIONS: Message("Suggestions left out: {count:,}."),
    Loss.RENAMED_LABELS: Message("Spans whose label had white space changed to _: {count:,}."),
    Loss.NOTES: Message("Notes left out: {count:,}."),
    Loss.EMPTY_PARTS: Message(
        "Parts of the split that are empty for lack of documents: {count:,}."
    ),
}
_EXAMPLES = 5


@dataclass
class Report:
    """Filled in while documents are read or written."""

    formats: list[str] = field(default_factory=list)  # each once, in order of appearance
    encodings: list[str] = field(default_factory=list)
    losses: Counter[Loss] = field(default_factory=Counter)
    examples: list[Message] = field(default_factory=list)  # the first skipped records
    skipped: list[Message] = field(default_factory=list)  # each file that was skipped, and why
    documents: int = 0
    undeclared: int = 0  # records read of which the file does not say whether they are complete
    columns: list[str] = field(default_factory=list)  # of the last table read
    text_column: str | None = None
    written: list[Path] = field(default_factory=list)

    @property
    def says_complete(self) -> bool:
        """Whether the files themselves say what is fully labelled, so nobody need be asked."""
        return self.documents > 0 and not self.undeclared

    def lose(self, kind: Loss, count: int = 1, example: Message | None = None) -> None:
        if count:
            self.losses[kind] += count
        if example and len(self.examples) < _EXAMPLES:
            self.examples.append(example)

    def messages(self) -> list[Message]:
        """A line for each kind of loss, then the first skipped records and all skipped files."""
        kinds = [kind for kind in Loss if self.losses[kind]]
        counted = [Message(_WORDING[kind].template, count=self.losses[kind]) for kind in kinds]
        return [*counted, *self.examples, *self.skipped]


class BadRecord(UserError):
    """One record cannot be read. `ReadOptions.skip_bad` would go on without it."""

    def __init__(self, file: str, line: int, cause: Message) -> None:
        message = Message("{file}, line {line}: {cause}", file=file, line=line, cause=cause)
        super().__init__(message.template, **message.values)
        self.file, self.line, self.cause = file, line, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return BadRecord, (self.file, self.line, self.cause)


class LooksLabelled(UserError):
    """A file seems to hold labels that no reader understands."""

    @classmethod
    def at(cls, file: str, line: int, found: str, format_name: str) -> LooksLabelled:
        message = Message(
            "{file}, line {line} looks labelled, in a way that Kinner cannot read: “{found}”. "
            "Convert the file to JSONL or BIO. To import it as plain text without labels, choose "
            "the format {title} (--format {format}).",
            file=file,
            line=line,
            found=" ".join(found.split())[:160],
            title=READ_FORMATS[format_name].title,
            format=format_name,
        )
        return cls(message.template, **message.values)


class ColumnNeeded(UserError):
    """It is not evident which of a table's `columns` has the text."""

    def __init__(self, file: str, columns: list[str]) -> None:
        message = Message(
            "Choose the column of {file} that holds the text. Its columns are: {columns}.",
            file=file,
            columns=", ".join(columns),
        )
        super().__init__(message.template, **message.values)
        self.file, self.columns = file, columns

    def __reduce__(self) -> tuple[Any, ...]:
        return ColumnNeeded, (self.file, self.columns)
