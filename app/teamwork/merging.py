"""Merging colleagues' projects or exports: first a plan that changes nothing, then one edit."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.app.teamwork.colleagues import Colleague, read_colleagues
from kinner.core.annotations.structures import known_types
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.teamwork.agreement import Agreement, Score
from kinner.core.teamwork.aligning import Kin, align
from kinner.core.teamwork.label_names import Renaming, by_spelling, propose
from kinner.core.teamwork.merging import reconcile
from kinner.core.teamwork.relations import done_in, placed_structures, relation_agreement
from kinner.core.teamwork.rounds import YOU, Round, team_agreement
from kinner.core.values import Document, Sentence, Structure
from kinner.storage.annotations.differences import open_differences
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.merging import list_merges, store_merge
from kinner.storage.documents.lineage import wordings
from kinner.storage.documents.loading import StoredDocument, iter_documents
from kinner.storage.documents.records import digest


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]
    complete: bool = False  # a record without spans is done, and not untouched
    mapping: Mapping[str, str] | None = None  # their label names to the project's; None: proposed
    name: str = ""  # for a single file, in place of its own


@dataclass(frozen=True)
class Plan:
    name: str
    versions: dict[int, dict[str, Sentence]]  # by the id of the user's sentence, and by person
    new: list[Document]
    new_labels: dict[str, str]  # with their guidelines
    unused_labels: list[str]  # the user's, which no colleague had
    proposed: dict[str, str | None]  # for each name that the project lacks, what it may mean
    mapped: dict[str, str]  # those of them that are taken as labels of the user's
    agreement: Agreement
    round: Round
    spans: int  # to be added to the user's sentences
    done: int
    differences: int
    unplaced: int
    reworded: int
    bare: int  # records of which the file does not say whether anyone read them
    guesses: int
    structures: list[tuple[int, Structure]]  # theirs, by the id of the user's document

    def summary(self) -> list[Message]:
        relations, scores = (
            sum(len(it.relations) for _, it in self.structures),
            self.round.relations,
        )
        lines = {
            Message(
                "Your sentences that they worked on: {count:,}", count=len(self.versions)
            ): True,
            Message("Spans that you gain in them: {count:,}", count=self.spans): self.spans,
            Message("Sentences that become done: {count:,}", count=self.done): self.done,
            Message("Differences to settle: {count:,}", count=self.differences): self.versions,
            Message(
                "Their relations: {count:,}. Those that you lack are added, or wait as "
                "suggestions where you were done.",
                count=relations,
            ): relations,
            Message(
                "Agreement on relations (F1): {score:.0f}",
                score=100 * (scores[-1].f1 or 0) if scores else 0,
            ): scores,
            Message("New documents: {count:,}", count=len(self.new)): self.new,
            Message("New labels: {names}", names=", ".join(self.new_labels)): self.new_labels,
            Message(
                "Labels that their file lacks, which are not compared: {names}",
                names=", ".join(self.unused_labels),
            ): self.unused_labels,
            Message(
                "Sentences in which one of you fixed a typo: {count:,}. Your wording stays, and "
                "their corrections come as notes.",
                count=self.reworded,
            ): self.reworded,
            Message(
                "Suggestions that nobody accepted, which are left out: {count:,}",
                count=self.guesses,
            ): self.guesses,
            Message(
                "Their spans that cross the end of one of your sentences and are left out: "
                "{count:,}. Join those sentences and merge again to get them.",
                count=self.unplaced,
            ): self.unplaced,
        }
        return [line for line, applies in lines.items() if applies]


def plan_merge(bench: Workbench, request: Request, progress: Progress = SILENT) -> Plan:
    """Compare the colleagues' files with the project, and say what merging them would do."""
    if any(path.exists() and path.samefile(bench.project.path) for path in request.paths):
        raise UserError("That is this project itself. Choose your colleague's file.")
    return bench.runner.call(Lane.FILES, _plan, bench.project.path, request, progress=progress)


def merge(bench: Workbench, plan: Plan) -> int:
    """Carry out a plan as one edit. Returns the number of differences to settle."""
    project, record = bench.project, (plan.name, plan.agreement, plan.round)
    store_merge(project, *record, plan.new_labels, plan.versions, plan.new, plan.structures)
    return len(open_differences(project, list_merges(project)[0].id))


def _plan(path: Path, request: Request, progress: Progress) -> Plan:
    project = reader(path)
    team = read_colleagues(request.paths, request.complete, progress.part(0, 0.5))
    if request.name:
        team = [replace(team[0], name=request.name)]
    documents = list(iter_documents(project))
    mine = {sentence.id: sentence for document in documents for sentence in document.sentences}
    known = {key: id_ for id_, keys in wordings(project).items() for key in keys}
    aligned = [align(documents, it.documents, _kin(it, known), progress) for it in team]
    progress.update(0.8)

    labels = {label.id: label.name for label in list_labels(project)}
    own = list(labels.values())
    spelled = [by_spelling(it.guidelines, own) for it in team]
    used = dict.fromkeys(s.label for it in team for d in it.documents for s in d.spans)
    proposed: dict[str, str | None] = {}
    for colleague, names, found in zip(team, spelled, aligned, strict=True):
        unknown = [name for name in names if name in used and names[name] not in own]
        free = [name for name in own if name not in names.values()]
        others = [mine, *(it.versions for it in aligned if it is not found)]
        pairs = (
            (it[i], theirs) for i, theirs in found.versions.items() for it in others if i in it
        )
        for name, likely in propose(unknown, free, pairs).items():
            renamed = labels.get(colleague.handed_labels.get(name, 0))  # by either side
            proposed[name] = renamed if renamed in free else likely or proposed.get(name)
    mapping = _chosen_mapping(request, proposed, team)
    spelled = [{name: mapping.get(name, to) for name, to in it.items()} for it in spelled]
    new_labels = {
        to: colleague.guidelines[name]
        for colleague, names in zip(team, spelled, strict=True)
        for name, to in names.items()
        if name in used and to not in own
    }

    if new_labels:
        mine = {id_: replace(it, unknown=it.unknown.union(new_labels)) for id_, it in mine.items()}
    taken = {id_ for earlier in list_merges(project) for id_ in earlier.round.taken}
    versions: dict[int, dict[str, Sentence]] = defaultdict(dict)
    new: dict[object, Document] = {}
    # Labels that were handed out, or taken from an earlier merge, would agree with themselves.
    independent = {YOU: {id_: it for id_, it in mine.items() if it.done and id_ not in taken}}
    structures: list[dict[int, Structure]] = []
    for colleague, names, found in zip(team, spelled, aligned, strict=True):
        renaming, given = Renaming(names, (*own, *new_labels)), set(colleague.assignment.given)
        work = {id_: renaming.sentence(it) for id_, it in found.versions.items()}
        for id_, version in work.items():
            versions[id_][colleague.name] = version
        independent[colleague.name] = {k: v for k, v in work.items() if digest(v.text) not in given}
        new |= {(it.name, it.text, it.spans): it for it in map(renaming.document, found.new)}
        placed = placed_structures(documents, colleague.documents, _kin(colleague, known))
        structures.append({id_: renaming.structure(it) for id_, it in placed})
    earlier = {id_ for it in list_merges(project) for id_ in it.round.related}
    scores, related = _compared(documents, team, structures, earlier)
    agreement, by_pair = team_agreement(independent, (*own, *new_labels))
    outcomes = [reconcile(mine[id_], *theirs.values()) for id_, theirs in versions.items()]
    return Plan(
        ", ".join(it.name for it in team),
        dict(sorted(versions.items())),
        list(new.values()),
        new_labels,
        [name for name in own if not any(name in names.values() for names in spelled)],
        proposed,
        {name: to for name, to in mapping.items() if to in own},
        agreement,
        Round(
            [it.workload for it in team],
            by_pair,
            [i for i in versions if not mine[i].done],
            scores,
            related,
        ),
        spans=sum(len(it.add) for it in outcomes),
        done=sum(it.done for it in outcomes),
        differences=sum(len(it.disputed) for it in outcomes),
        unplaced=sum(it.unplaced for it in aligned),
        reworded=sum(it.reworded for it in aligned),
        bare=sum(it.bare for it in team),
        guesses=sum(it.guesses for it in team),
        structures=[it for own in structures for it in own.items()],
    )


def _compared(
    documents: Sequence[StoredDocument],
    team: Sequence[Colleague],
    structures: Sequence[Mapping[int, Structure]],
    taken: Container[int],
) -> tuple[list[Score], list[int]]:
    """The agreement on relations, and the sentences whose relations only colleagues have done."""
    pairs: list[tuple[Structure, Structure]] = []
    related: list[int] = []
    givens = [set(it.assignment.related) for it in team]
    for document in (it for it in documents if any(it.id in own for own in structures)):
        mine, sentences = document.structure or Structure(), document.sentences
        theirs = [
            done_in(own[document.id], (it for it in sentences if digest(it.text) not in given))
            for own, given in zip(structures, givens, strict=True)
            if document.id in own
        ]
        own_work = done_in(mine, (it for it in sentences if it.id not in taken))
        pairs += combinations([own_work, *theirs], 2)
        related += (
            it.id
            for it in sentences
            if not known_types(mine, it.start) and any(known_types(s, it.start) for s in theirs)
        )
    return relation_agreement(pairs), related


def _kin(colleague: Colleague, known: Mapping[int, int]) -> dict[str, Kin]:
    """`known` has the id of the user's document for the digest of each text that one has had."""
    return {
        it.text: Kin(known[key], corrected=digest(it.text) not in known)
        for it in colleague.documents
        for key in (*colleague.wordings.get(it.text, ()), digest(it.text))
        if key in known
    }


def _chosen_mapping(
    request: Request, proposed: Mapping[str, str | None], team: Sequence[Colleague]
) -> Mapping[str, str]:
    if request.mapping is None:
        return {name: own for name, own in proposed.items() if own}
    theirs = dict.fromkeys(name for it in team for name in it.guidelines)
    for name in request.mapping.keys() - theirs.keys():
        raise UserError(
            "Their file has no label {name}. It has: {names}", name=name, names=", ".join(theirs)
        )
    return request.mapping
