"""Every format, a row each. A row only names its functions, so listing formats imports none."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from kinner.core.messages import UserError


class Kind(Enum):
    """What a format's detector and reader are given."""

    TEXT = auto()  # a Source
    RECORD = auto()  # a JSON record; the reader gets its Source too
    BINARY = auto()  # a Source, which is known by its first bytes and needs no detector


class Holds(Enum):
    """Which text an export can hold without passing unlabelled text off as having no entities."""

    EVERYTHING = auto()
    WHOLE_DOCUMENTS = auto()  # those with a done sentence
    DONE_SENTENCES = auto()  # and of those only the spans
    RELATIONS = auto()  # no text but theirs


class Format(NamedTuple):
    name: str
    title: str
    extensions: str  # parted by spaces, the usual one first; none for a folder
    module: str
    detector: str | None = "recognises"
    reader: str | None = "read"
    writer: str | None = None
    holds: Holds = Holds.DONE_SENTENCES
    kind: Kind = Kind.TEXT
    locator: str | None = None  # of a format in two files: finds the one with the spans
    labelled: bool = True
    aliases: str = ""

    @property
    def extension(self) -> str:
        return self.extensions.partition(" ")[0]

    @property
    def for_relations(self) -> bool:
        """Whether it is of no use to a project without relations."""
        return self.holds is Holds.RELATIONS or self.name.endswith("-relations")

    def function(self, name: str | None) -> Callable[..., Any]:
        return _resolved(f"kinner.core.formats.{self.module}:{name}")


_resolved: Callable[[str], Callable[..., Any]] = cache(resolve_name)
_JSON, _ALL = Kind.RECORD, Holds.EVERYTHING

# Detectors are tried in this order, so the more particular a format's signs, the earlier its row.
# fmt: off
FORMATS = (
    Format("jsonl", "JSONL (Kinner, doccano)", ".jsonl", "json_records.jsonl",
           writer="write", holds=_ALL, kind=_JSON, aliases="doccano json"),
    Format("bio", "BIO", ".bio .conll .iob .iob2", "tokens.conll_writing",
           None, None, "write_bio", aliases="columns conll iob bilou"),
    Format("bioes", "BIOES", ".bioes", "tokens.conll_writing", None, None, "write_bioes"),
    Format("bmes", "BMES", ".bmes", "tokens.conll_writing", None, None, "write_bmes"),
    Format("ccks2019", "CCKS 2019", ".txt", "json_records.chinese_json",
           "is_ccks2019", "read_ccks2019", kind=_JSON),
    Format("huggingface", "Hugging Face JSONL", ".jsonl", "json_records.huggingface",
           writer="write", kind=_JSON, aliases="hf"),
    Format("prodigy", "Prodigy JSONL", ".jsonl", "json_records.prodigy", kind=_JSON),
    Format("cluener", "CLUENER", ".json", "json_records.chinese_json",
           "is_cluener", "read_cluener", kind=_JSON),
    Format("label-studio", "Label Studio JSON", ".json", "json_records.label_studio",
           writer="write", holds=_ALL, kind=_JSON, aliases="labelstudio"),
    Format("cmeee", "CMeEE", ".json", "json_records.chinese_json",
           "is_cmeee", "read_cmeee", kind=_JSON),
    Format("triples", "DuIE, CMeIE", ".jsonl", "json_records.triples",
           kind=_JSON, aliases="duie cmeie"),
    Format("mrc", "MRC JSON", ".json", "json_records.mrc", kind=_JSON),
    Format("uima-json", "UIMA CAS JSON", ".json", "marked.uima",
           "is_json", "read_json", kind=_JSON),
    Format("xmi", "UIMA CAS XMI", ".xmi", "marked.uima", "is_xmi", "read_xmi", aliases="uima"),
    Format("webanno", "WebAnno TSV 3", ".tsv", "tokens.webanno"),
    Format("html", "HTML", ".html", "documents.web_pages", labelled=False),
    Format("brat", "brat", "", "marked.brat", locator="annotations_of"),
    Format("brat", "brat", "", "marked.brat_writing", None, None, "write", Holds.WHOLE_DOCUMENTS),
    Format("webanno", "WebAnno TSV 3", "", "tokens.webanno_writing",
           None, None, "write", Holds.WHOLE_DOCUMENTS),
    Format("ccks2017", "CCKS 2017", ".txt", "marked.ccks2017", locator="annotations_of"),
    Format("yedda", "YEDDA", ".ann", "marked.inline", "is_yedda", "read_yedda"),
    Format("pubtator", "PubTator", ".txt", "marked.pubtator"),
    Format("chip", "CHIP 2020", ".txt", "marked.chip"),
    Format("boson", "Boson", ".txt", "marked.inline", "is_boson", "read_boson"),
    Format("conllu", "CoNLL-U", ".conllu", "tokens.conllu", aliases="conll-u"),
    Format("tag-rows", "K-BERT TSV", ".tsv", "documents.tables", "has_tag_rows", aliases="k-bert"),
    Format("columns", "CoNLL (BIO, BIOES, BMES)", ".bio", "tokens.conll",
           aliases="bio bioes bmes bilou iob conll"),
    Format("word-tag", "MSRA, People's Daily", ".txt", "marked.word_tags", aliases="msra"),
    Format("csv", "CSV, TSV", ".csv", "documents.tables", labelled=False, aliases="tsv"),
    Format("text", "TXT", ".txt", "documents.plain", None, labelled=False, aliases="txt"),
    Format("docx", "Word", ".docx", "documents.office",
           None, "read_docx", kind=Kind.BINARY, labelled=False),
    Format("pdf", "PDF", ".pdf", "documents.office",
           None, "read_pdf", kind=Kind.BINARY, labelled=False),
    Format("xlsx", "Excel", ".xlsx", "documents.tables", None, kind=Kind.BINARY, labelled=False),
    Format("spacy", "spaCy DocBin", ".spacy", "tokens.docbin",
           None, None, "write", aliases="docbin"),
    Format("doccano-relations", "doccano JSONL + relations", ".jsonl", "json_records.jsonl",
           None, None, "write_for_doccano", _ALL),
    Format("triples", "Excel (triples)", ".xlsx", "graphs.triples",
           None, None, "write", Holds.RELATIONS),
    Format("graphml", "GraphML (Gephi, Neo4j)", ".graphml", "graphs.graphml",
           None, None, "write", Holds.RELATIONS),
)
# fmt: on
READ_FORMATS = {it.name: it for it in FORMATS if it.reader}
WRITE_FORMATS = {it.name: it for it in FORMATS if it.writer}


def known_format(name: str, formats: dict[str, Format]) -> Format:
    """The one of `formats` that the user means by a name."""
    for found in formats.values():
        if name.lower() in (found.name, *found.aliases.split()):
            return found
    raise UserError(
        "There is no format “{name}”. Choose one of: {names}.", name=name, names=", ".join(formats)
    )
