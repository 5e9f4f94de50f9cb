"""The demo project. Its text is model-written and model-labelled."""

import re
import tempfile
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import orjson

from kinner.app.suggestions.first_steps import TOUR_STOP
from kinner.core.folders import data_folder
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, Relation, Span, Structure
from kinner.storage.annotations.labels import add_label
from kinner.storage.database.opening import open_project
from kinner.storage.database.undo_history import forget_history
from kinner.storage.documents.importing import import_documents

_MARKED = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_IMPORTS = {"articles": "待标注文章", "labelled": "已标注文章", "general": "通用语料"}


def create_demo() -> Path:
    """A fresh copy. Earlier ones stay, since the user may have labelled in them."""
    folder = Path(tempfile.mkdtemp(prefix="demo-", dir=data_folder()))
    resources = files("kinner.resources") / "demo"
    with open_project(folder / "包装行业示例.kinner", create=True) as project:
        for name, guideline in orjson.loads((resources / "labels.json").read_bytes()).items():
            add_label(project, name, guideline=guideline)
        for name, title in _IMPORTS.items():
            text = (resources / f"{name}.txt").read_text("utf-8")
            documents = [_document(part, done=name != "articles") for part in text.split("# ")[1:]]
            if name == "labelled":
                lines = (resources / "relations.txt").read_text("utf-8").splitlines()
                documents = [_related(it, [line.split() for line in lines]) for it in documents]
            import_documents(project, title, [documents], general=name == "general")
        project.put(TOUR_STOP, 0)
        forget_history(project)
        return project.path


def _document(part: str, *, done: bool) -> Document:
    """A title line, then text with entities written as [text|label]."""
    title, _, marked = part.strip().partition("\n")
    text, spans, position = "", [], 0
    for match in _MARKED.finditer(marked):
        text += marked[position : match.start()]
        spans.append(Span(len(text), len(text) + len(match[1]), match[2]))
        text, position = text + match[1], match.end()
    return Document(text + marked[position:], tuple(spans), title, done=done)


def _related(document: Document, triples: list[list[str]]) -> Document:
    """A sentence that has both names of a triple gets it, and is done for relations."""
    text, relations, done = document.text, [], {}
    for start, end in split_sentences(text, document.spans):
        named = {text[it.start : it.end]: it for it in document.spans if start <= it.start < end}
        for head, kind, tail in triples:
            if head in named and tail in named:
                relations.append(Relation(named[head], named[tail], kind))
                done[start, end] = frozenset(it[1] for it in triples)
    return replace(document, structure=Structure(tuple(relations), done=done))
