"""Giving work to colleagues: a copy of all documents, or a share of them for each person."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.teamwork.dealing import deal
from kinner.core.teamwork.rounds import Workload
from kinner.core.values import Document, SentenceRange
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.merging import list_merges
from kinner.storage.annotations.relation_types import list_types
from kinner.storage.documents.loading import iter_documents
from kinner.storage.documents.sharing import write_project
from kinner.storage.project import Project, Setting

SUFFIX = ".kinner"
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
_LONGEST_NAME = 30


class Size(NamedTuple):
    """Of a document."""

    sentences: int
    unread_sentences: int
    unread_characters: int


class Hand(NamedTuple):
    """What one person is dealt."""

    person: str
    own: set[int]  # document ids
    common: set[int]
    sentences: int  # to do


@dataclass(frozen=True)
class _Dealt:
    sentences: dict[str, int] = field(default_factory=dict)
    last_merge: int = 0  # what was merged until then belongs to an earlier deal


_DEALT = Setting("dealt", _Dealt, _Dealt())


def copy_for_colleague(project: Project, out: Path, progress: Progress = SILENT) -> Path:
    """Write the documents that the user sees, with their labels, as a new project."""
    out = out if out.suffix.lower() == SUFFIX else out.with_name(out.name + SUFFIX)
    _require_new(out)
    sizes = document_sizes(project)
    documents = _documents(project, sizes, (), progress)
    write_project(out, list_labels(project), documents, kinds=list_types(project))
    return out


def document_sizes(project: Project) -> dict[int, Size]:
    sizes = {}
    for document in iter_documents(project):
        unread = [len(it.text) for it in document.sentences if not it.done or it.unknown]
        sizes[document.id] = Size(len(document.sentences), len(unread), sum(unread))
    if not sizes:
        raise UserError("The project has no documents yet. Import some first.")
    return sizes


def plan_deal(sizes: dict[int, Size], names: Sequence[str], overlap: int) -> list[Hand]:
    """Who would get what, if `overlap` percent of the documents go to everyone."""
    people = [" ".join(name.split()) for name in names if name.strip()]
    if not people:
        raise UserError("Name at least one person.")
    if len({_file_part(person).casefold() for person in people}) < len(people):
        raise UserError("Two people have the same name. Give each a name of their own.")
    common, hands = deal({id_: it.unread_characters for id_, it in sizes.items()}, people, overlap)
    if not common and not all(hands.values()):
        raise UserError(
            "There are fewer unfinished documents than people. Name fewer people, or give some "
            "documents to everyone."
        )
    shared = sum(sizes[id_].sentences for id_ in common)
    return [
        Hand(person, own, common, shared + sum(sizes[id_].unread_sentences for id_ in own))
        for person, own in hands.items()
    ]


def deal_out(
    project: Project, folder: Path, hands: Sequence[Hand], progress: Progress = SILENT
) -> list[Path]:
    """Write one project for each hand into `folder`: all of them or, after a failure, none."""
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{project.path.stem}-{_file_part(it.person)}{SUFFIX}" for it in hands]
    for path in paths:
        _require_new(path)
    with ExitStack() as undoing:
        for number, (hand, path) in enumerate(zip(hands, paths, strict=True)):
            part = progress.part(number / len(hands), (number + 1) / len(hands))
            part.update(0, Message("Writing the file for {name}", name=hand.person))
            documents = _documents(project, hand.own, hand.common, part)
            write_project(path, list_labels(project), documents, hand.person, list_types(project))
            undoing.callback(path.unlink)
        last_merge = max((it.id for it in list_merges(project)), default=0)
        project.put(_DEALT, _Dealt({it.person: it.sentences for it in hands}, last_merge))
        undoing.pop_all()
    return paths


def team_progress(project: Project) -> list[Workload]:
    """Each person of the last deal and of the merges since, as of their newest merged file."""
    dealt = project.get(_DEALT)
    people = {name: Workload(name, count, None) for name, count in dealt.sentences.items()}
    for merge in reversed(list_merges(project)):
        if merge.id > dealt.last_merge:
            people |= {it.person: it for it in merge.round.people}
    return list(people.values())


def _documents(
    project: Project, labelled: Collection[int], blank: Collection[int], progress: Progress
) -> Iterator[Document]:
    chosen = (it for it in iter_documents(project) if it.id in labelled or it.id in blank)
    for number, it in enumerate(chosen):
        progress.update(number / (len(labelled) + len(blank)))
        if it.id in blank:
            ranges = tuple(SentenceRange(s.start, s.end) for s in it.sentences)
            yield Document(it.text, name=it.name, sentences=ranges)
        else:
            yield it.exported()


def _file_part(person: str) -> str:
    return _NOT_IN_FILE_NAMES.sub("_", person)[:_LONGEST_NAME]


def _require_new(path: Path) -> None:
    if not path.parent.is_dir():
        raise UserError("The folder {folder} does not exist.", folder=str(path.parent))
    if path.exists():
        raise UserError(
            "{path} exists, and may hold someone's work. Choose another place.", path=str(path)
        )
