"""What callers tell readers and writers, and what those tell them back."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from kinner.core.messages import Message, UserError


class Format(NamedTuple):
    title: str
    extension: str  # empty for a folder


READ_FORMATS = {
    "jsonl": Format("JSONL (Kinner, doccano)", ".jsonl"),
    "columns": Format("CoNLL (BIO, BIOES, BMES)", ".bio"),
    "label-studio": Format("Label Studio JSON", ".json"),
    "prodigy": Format("Prodigy JSONL", ".jsonl"),
    "huggingface": Format("Hugging Face JSONL", ".jsonl"),
    "brat": Format("brat", ".ann"),
    "yedda": Format("YEDDA", ".ann"),
    "webanno": Format("WebAnno TSV 3", ".tsv"),
    "cluener": Format("CLUENER", ".json"),
    "cmeee": Format("CMeEE", ".json"),
    "ccks2017": Format("CCKS 2017", ".txt"),
    "ccks2019": Format("CCKS 2019", ".txt"),
    "word-tag": Format("MSRA, People's Daily", ".txt"),
    "text": Format("TXT", ".txt"),
    "docx": Format("Word", ".docx"),
    "pdf": Format("PDF", ".pdf"),
    "html": Format("HTML", ".html"),
    "csv": Format("CSV, TSV", ".csv"),
    "xlsx": Format("Excel", ".xlsx"),
}
WRITE_FORMATS = {
    "jsonl": Format("JSONL (Kinner, doccano)", ".jsonl"),
    "bio": Format("BIO", ".bio"),
    "bioes": Format("BIOES", ".bioes"),
    "bmes": Format("BMES", ".bmes"),
    "label-studio": Format("Label Studio JSON", ".json"),
    "brat": Format("brat", ""),
    "huggingface": Format("Hugging Face JSONL", ".jsonl"),
    "spacy": Format("spaCy DocBin", ".spacy"),
}
KEEP_UNFINISHED = ("jsonl", "label-studio")  # the formats that can say "not yet labelled"
_OTHER_NAMES = {
    **dict.fromkeys(("bio", "bioes", "bmes", "bilou", "iob", "conll"), "columns"),
    **dict.fromkeys(("doccano", "json"), "jsonl"),
    "columns": "bio",
    "labelstudio": "label-studio",
    "hf": "huggingface",
    "docbin": "spacy",
    "txt": "text",
    "tsv": "csv",
    "msra": "word-tag",
}


def known_format(name: str, formats: dict[str, Format]) -> str:
    """The key in `formats` for a name that the user typed."""
    found = name.lower()
    for _ in range(3):  # conll is columns, which is written as bio
        if found in formats:
            return found
        found = _OTHER_NAMES.get(found, found)
    raise UserError(
        "There is no format “{name}”. Choose one of: {names}.", name=name, names=", ".join(formats)
    )


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # None: recognised by content
    encoding: str | None = None
    text_column: str | None = None  # of a table, or the key of a JSON record
    tag_names: tuple[str, ...] = ()  # what integer tags stand for
    complete: bool | None = None  # None: as the file says, else done where it has spans
    skip_bad: bool = False
    lines: bool | None = None  # a document a line; None: only if too long for one document


@dataclass(frozen=True)
class WriteOptions:
    format: str | None = None  # None: by the extension
    split: tuple[float, float, float] | None = None  # shares of train, dev and test
    seed: int = 0


class Loss(StrEnum):
    """A kind of thing that could not be kept as it was."""

    BAD_RECORDS = auto()
    FILES = auto()
    REJECTED = auto()
    RELATIONS = auto()
    FRAGMENTS = auto()
    OTHER_ANNOTATIONS = auto()
    OTHER_ANNOTATORS = auto()
    BLANK_SPANS = auto()
    UNSURE_OFFSETS = auto()
    SENTENCES = auto()
    PAGES = auto()
    NOT_DONE = auto()
    OVERLAPS = auto()
    SUGGESTIONS = auto()
    RENAMED_LABELS = auto()
    NOTES = auto()


_WORDING = {
    Loss.BAD_RECORDS: Message("Bad records skipped: {count:,}."),
    Loss.FILES: Message("Files skipped because they hold no text to import: {count:,}."),
    Loss.REJECTED: Message("Rejected or cancelled records, whose spans were left out: {count:,}."),
    Loss.RELATIONS: Message("Relations and events left out: {count:,}."),
    Loss.FRAGMENTS: Message("Spans in fragments, kept as one span for each fragment: {count:,}."),
    Loss.OTHER_ANNOTATIONS: Message("Other kinds or layers of annotation left out: {count:,}."),
    Loss.OTHER_ANNOTATORS: Message("Further annotations of the same text left out: {count:,}."),
    Loss.BLANK_SPANS: Message("Spans of nothing but white space left out: {count:,}."),
    Loss.UNSURE_OFFSETS: Message(
        "Records whose spans follow an emoji or a rare character and may be shifted: {count:,}. "
        "Please check them."
    ),
    Loss.SENTENCES: Message(
        "Records edited since their export, whose sentences were split anew: {count:,}."
    ),
    Loss.PAGES: Message("PDF pages without text, such as scans: {count:,}."),
    Loss.NOT_DONE: Message("Sentences left out because they are not done: {count:,}."),
    Loss.OVERLAPS: Message("Nested or overlapping spans left out: {count:,}."),
    Loss.SUGGESTIONS: Message("Suggestions left out: {count:,}."),
    Loss.RENAMED_LABELS: Message("Spans whose label had white space changed to _: {count:,}."),
    Loss.NOTES: Message("Notes left out: {count:,}."),
}
_EXAMPLES = 5


@dataclass
class Report:
    """Filled in while documents are read or written."""

    formats: list[str] = field(default_factory=list)  # each once, in order of appearance
    encodings: list[str] = field(default_factory=list)
    losses: Counter[Loss] = field(default_factory=Counter)
    examples: list[Message] = field(default_factory=list)  # the first skipped records and files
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
        """A line for each kind of loss, then the examples."""
        kinds = [kind for kind in Loss if self.losses[kind]]
        counted = [Message(_WORDING[kind].template, count=self.losses[kind]) for kind in kinds]
        return [*counted, *self.examples]


class BadRecord(UserError):
    """One record cannot be read. `ReadOptions.skip_bad` would go on without it."""

    def __init__(self, file: str, line: int, cause: Message) -> None:
        message = Message("{file}, line {line}: {cause}", file=file, line=line, cause=cause)
        super().__init__(message.template, **message.values)
        self.file, self.line, self.cause = file, line, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return BadRecord, (self.file, self.line, self.cause)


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
