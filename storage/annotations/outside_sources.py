"""Suggestions by their outside source: storing them, counting their fate, and removing them.

They are stored outside the history, so that Undo stays with the user's own edits during a long run.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Maker, Origin, Sentence, Span, Suggestion, overlap
from kinner.storage.annotations.known_labels import unsettled
from kinner.storage.annotations.origins import load_origins, origin_ids
from kinner.storage.database.rows import among, insert_rows, visible
from kinner.storage.database.schema import documents, origins, sentences, settings, sources
from kinner.storage.database.schema import outside_suggestions as offers
from kinner.storage.database.undo_history import editing
from kinner.storage.documents.loading import id_batches, label_names, load_sentences, sentence_ids
from kinner.storage.project import Change, Project, Setting, Topic

_NAMES = "sentence_id start end label_id confidence origin_id"


class Standing(NamedTuple):
    """What became of a source's suggestions."""

    origin: Origin
    waiting: int = 0
    accepted: int = 0
    declined: int = 0  # rejected, banned, corrected, or left out of a sentence that is done
    unchecked: int = 0  # settled in bulk, which says nothing about them

    @property
    def acceptance(self) -> float | None:
        judged = self.accepted + self.declined
        return self.accepted / judged if judged else None


@dataclass(frozen=True)
class _Asked:
    """The sentences that a model has answered for, also those in which it found nothing."""

    labels: dict[str, int] = field(default_factory=dict)
    edges: list[int] = field(default_factory=list)  # of the half-open ranges of their ids

    def __contains__(self, id_: int) -> bool:
        return bisect_right(self.edges, id_) % 2 == 1

    def adding(self, ids: Iterable[int]) -> _Asked:
        edges = set(self.edges)
        for id_ in {it for it in ids if it not in self}:
            edges ^= {id_, id_ + 1}
        return replace(self, edges=sorted(edges))


def _asked(origin: Origin) -> Setting[_Asked]:
    return Setting(f"asked {origin.name}", _Asked, _Asked())


def _keep(project: Project, origin: Origin, asked: _Asked) -> None:
    """Unlike `Project.put`, it lets edits go first and wakes no page: it runs for each sentence."""
    row = {"name": _asked(origin).name, "value": asdict(asked)}
    with project.write(background=True) as connection:
        connection.execute(settings.insert().prefix_with("OR REPLACE"), row)


def done_ids(project: Project) -> list[int]:
    """The sentences that may serve a model as examples."""
    return sentence_ids(project, sentences.c.done)


def unasked_ids(project: Project, origin: Origin, labels: Mapping[str, int]) -> list[int]:
    """The open sentences that a model has yet to be asked about, with these labels."""
    asked, ids = project.get(_asked(origin)), sentence_ids(project, unsettled())
    return [it for it in ids if it not in asked] if asked.labels == labels else ids


def asked_labels(project: Project, origin: Origin) -> dict[str, int]:
    """The label map of a model's last run."""
    return project.get(_asked(origin)).labels


def note_asked(
    project: Project, origin: Origin, labels: Mapping[str, int], ids: Iterable[int]
) -> None:
    """Take these sentences out of `unasked_ids`."""
    asked = project.get(_asked(origin))
    asked = asked if asked.labels == labels else _Asked(dict(labels))
    _keep(project, origin, asked.adding(ids))


def forget_asked(project: Project, origin: Origin) -> None:
    """Have a model start from the first sentence again."""
    if project.get(_asked(origin)).edges:
        _keep(project, origin, _Asked())


def store_offers(
    project: Project,
    origin: Origin,
    labels: Mapping[str, int],
    offered: Sequence[tuple[int, str, Sequence[Suggestion]]],
) -> int:
    """Replace a source's waiting suggestions in sentences, each given by its id and its text.

    `labels` has the label's id for each of the source's names. Returns how many now wait there.
    """
    with project.write(background=True) as connection:
        asked = among(sentences.c.id, (it[0] for it in offered))
        now = {it.id: it for it in load_sentences(connection, asked, blind=False)}
        names, origin_id = label_names(connection), origin_ids(connection, [origin])[origin]
        # A sentence edited since it was read would get shifted suggestions.
        fresh = {id_: said for id_, text, said in offered if id_ in now and now[id_].text == text}
        query = select(*offers.c["id", "sentence_id", "start", "end", "label_id"])
        earlier = query.where(among(offers.c.sentence_id, fresh), offers.c.origin_id == origin_id)

        def waits(id_: int, start: int, end: int, label_id: int | None) -> bool:
            return label_id in names and now[id_].awaits(Suggestion(start, end, names[label_id]))

        stale = [id_ for id_, *place in connection.execute(earlier) if waits(*place)]
        connection.execute(offers.delete().where(among(offers.c.id, stale)))
        new = {
            (id_, start, end, labels[label]): confidence
            for id_, said in fresh.items()
            for start, end, label, confidence in said
            if waits(id_, start, end, labels.get(label))
        }
        values = [it for place, sure in new.items() for it in (*place, sure, origin_id)]
        insert_rows(connection, offers, _NAMES, values)
    if new or stale:
        touched = (now[id_].document_id for id_ in fresh)
        project.announce(Change.of(Topic.OUTSIDE_SUGGESTIONS, documents=touched))
    return len(new)


def standings(project: Project, progress: Progress = SILENT) -> list[Standing]:
    """Every source that has suggestions in the user's documents, with what became of them."""
    counts: dict[Origin, Counter[str]] = defaultdict(Counter)
    for batch in id_batches(project, sentences):
        progress.check()
        with project.read() as connection:
            offered = _offered(connection, batch)
            chosen = among(sentences.c.id, {id_ for _, id_, _ in offered})
            now = {it.id: it for it in load_sentences(connection, chosen, blind=False)}
        for origin, id_, span in offered:
            counts[origin][_fate(now[id_], span)] += 1
    return [Standing(origin, **counts[origin]) for origin in sorted(counts)]


def remove_source(project: Project, origin: Origin) -> None:
    """Take away a source's suggestions, as one undoable edit. Accepted ones stay as spans."""
    named = select(origins.c.id).filter_by(**origin._asdict())
    own: ColumnElement[bool] = offers.c.origin_id.in_(named)
    if origin.maker is Maker.FILE:
        imported = select(sentences.c.id).select_from(sentences.join(documents).join(sources))
        imported = imported.where(sources.c.name == origin.name)
        own |= offers.c.origin_id.is_(None) & offers.c.sentence_id.in_(imported)
    with editing(project, Message("Remove the suggestions of {name}", name=origin.name)) as edit:
        holders = select(sentences.c.document_id).join(offers).where(own).distinct()
        edit.documents.update(edit.connection.scalars(holders))
        edit.delete(offers, own)
    forget_asked(project, origin)


def _offered(connection: Connection, where: ColumnElement[bool]) -> set[tuple[Origin, int, Span]]:
    names, origin_of = label_names(connection), load_origins(connection)
    query = select(*offers.c["origin_id", "sentence_id", "start", "end", "label_id"])
    query = query.add_columns(sources.c.name).where(where, visible())
    rows = connection.execute(
        query.select_from(offers.join(sentences).join(documents).join(sources))
    )
    return {
        (origin_of.get(by) or Origin(Maker.FILE, file), id_, Span(start, end, names[label_id]))
        for by, id_, start, end, label_id, file in rows
        if label_id in names
    }


def _fate(sentence: Sentence, span: Span) -> str:
    """The field of `Standing` that counts it."""
    if any(it.span == span for it in sentence.suggestions):
        return "waiting"
    if span in sentence.spans:
        return "unchecked" if span in sentence.unchecked else "accepted"
    in_bulk = any(overlap(span, it) for it in sentence.unchecked)
    return "unchecked" if in_bulk and span not in sentence.rejected else "declined"
