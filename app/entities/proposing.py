"""Proposing which entities are the same. Nothing here merges anything."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from kinner.app.entities.live_count import Overview
from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.entities.counting import Entity
from kinner.core.entities.definitions import SIGNS, definitions
from kinner.core.entities.names import Identity, name_key
from kinner.core.entities.register import Register
from kinner.core.progress import SILENT, Progress
from kinner.storage.annotations.entities import sentences_holding
from kinner.storage.annotations.register import read_register
from kinner.storage.project import Project

CANDIDATES = 5  # of each entity
WORTH_ASKING = 0.4
_LIKELY, _LISTED = 0.6, 100
_DECLARED, _BRACKETED_ACRONYM, _BRACKETED = 0.99, 0.9, 0.5

type _Scores = dict[tuple[int, int], float]


class Proposal(NamedTuple):
    first: Entity  # the one with more mentions
    second: Entity
    score: float  # from 0 to 1


class _Subject(NamedTuple):
    """What a job needs of an entity."""

    label: str
    preferred: str
    names: list[str]
    outside_id: str
    mentioned: bool


def propose_aliases(
    bench: Workbench, counted: Overview, label: str | None = None, progress: Progress = SILENT
) -> list[Proposal]:
    """Each entity's best candidates, the best pair first. Rows of the user's register take part."""
    entities = [it for it in counted.entities + counted.unmentioned() if label in (None, it.label)]
    subjects = list(map(_subject, entities))
    found = bench.runner.call(Lane.FILES, _best, bench.project.path, subjects, progress=progress)
    return [Proposal(entities[first], entities[second], score) for first, second, score in found]


def proposals_for(
    bench: Workbench, counted: Overview, entities: Sequence[Entity], progress: Progress = SILENT
) -> list[Proposal]:
    """Those that are worth asking about and concern one of these entities."""
    if not entities:
        return []
    labels, wanted = {it.label for it in entities}, {it.identity for it in entities}
    found = propose_aliases(bench, counted, labels.pop() if len(labels) == 1 else None, progress)
    likely = (it for it in found if it.score >= WORTH_ASKING)
    return [it for it in likely if it.first.identity in wanted or it.second.identity in wanted]


def likeliest(
    proposals: Sequence[Proposal], counted: Overview, left_out: Iterable[Identity] = ()
) -> list[Proposal]:
    """The first open ones that are each other's best match, so that merging them chains nothing."""
    found, seen = list[Proposal](), set(left_out)
    for it in takewhile(lambda it: it.score >= _LIKELY and len(found) < _LISTED, proposals):
        if now := still_open(it, counted):
            both = {now.first.identity, now.second.identity}
            if seen.isdisjoint(both):
                found.append(now)
            seen |= both
    return found


def still_open(proposal: Proposal, counted: Overview) -> Proposal | None:
    """A proposal with its entities as they are now, unless other answers have settled it."""
    first, second = counted.find(proposal.first), counted.find(proposal.second)
    if not first or not second or first.identity == second.identity:
        return None
    if not _may_match(_subject(first), _subject(second), counted.register):
        return None
    return Proposal(first, second, proposal.score)


def _subject(entity: Entity) -> _Subject:
    return _Subject(entity.label, entity.text, entity.names, entity.outside_id, entity.total > 0)


def _may_match(first: _Subject, second: _Subject, register: Register) -> bool:
    if (first.outside_id and second.outside_id) or not (first.mentioned or second.mentioned):
        return False
    return not register.are_distinct(first.names, second.names, first.label)


def _best(path: Path, subjects: list[_Subject], progress: Progress) -> list[tuple[int, int, float]]:
    from kinner.core.entities.similarity import add_evidence

    project = reader(path)
    register, scores = read_register(project), _similar(subjects, progress.part(0, 0.8))
    add_evidence(scores, _defined(project, subjects, progress))
    found, places = [], [0] * len(subjects)
    for (a, b), score in sorted(scores.items(), key=lambda it: -it[1]):
        wanted = min(places[a], places[b]) < CANDIDATES
        if wanted and _may_match(subjects[a], subjects[b], register):
            found.append((a, b, score))
            places[a] += 1
            places[b] += 1
    return found


def _similar(subjects: Sequence[_Subject], progress: Progress) -> _Scores:
    """Two entities are as alike as their likest names."""
    from kinner.core.entities.similarity import similar_names

    by_label: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for number, it in enumerate(subjects):
        by_label[it.label] += ((number, name) for name in it.names)
    scores: _Scores = {}
    for done, named in enumerate(by_label.values()):
        part = progress.part(done / len(by_label), (done + 1) / len(by_label))
        for (a, b), score in similar_names([name for _, name in named], part).items():
            pair = named[a][0], named[b][0]
            # Two entities that share a name were told apart by the user.
            if pair[0] != pair[1] and name_key(named[a][1]) != name_key(named[b][1]):
                scores[pair] = max(score, scores.get(pair, 0))
    return scores


def _defined(
    project: Project, subjects: Sequence[_Subject], progress: Progress
) -> Iterator[tuple[tuple[int, int], float]]:
    """The pairs that the user's choice of a name or the text itself declares equal."""
    numbers: dict[Identity, int] = {}
    for number, subject in enumerate(subjects):
        for name in subject.names:
            numbers.setdefault((name_key(name), subject.label), number)
    for own, subject in enumerate(subjects):
        key = name_key(subject.preferred)
        if key not in map(name_key, subject.names) and (key, subject.label) in numbers:
            other = numbers[key, subject.label]
            yield (min(own, other), max(own, other)), _DECLARED
    for sentence in sentences_holding(project, SIGNS):
        progress.check()
        for it in definitions(sentence):
            a, b = (numbers.get((name_key(name), it.label)) for name in (it.name, it.other))
            if a is not None and b is not None and a != b:
                sure = _BRACKETED_ACRONYM if it.other.isupper() else _BRACKETED
                yield (min(a, b), max(a, b)), _DECLARED if it.declared else sure
