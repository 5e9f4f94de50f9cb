"""The ids that a file gives its spans' entities, such as a MeSH number, on their way in and out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import exists, select

from kinner.core.entities.names import name_key
from kinner.core.text.reading import read_part
from kinner.core.values import Document, Named, Span
from kinner.storage.annotations.register import load_register
from kinner.storage.database.entity_tables import aliases, entities, links
from kinner.storage.database.relation_tables import relation_types
from kinner.storage.database.rows import among
from kinner.storage.database.schema import sentences, spans
from kinner.storage.database.undo_history import Edit
from kinner.storage.documents.loading import label_names
from kinner.storage.project import Project


class Identified(NamedTuple):
    """A span that is being imported."""

    place: tuple[int, int, int, int]  # sentence id, start, end, label id
    wording: str
    outside_id: str


def store_outside_ids(edit: Edit, found: Sequence[Identified]) -> None:
    """Gather the spans of each id into one entity. Only a name with two ids needs links."""
    register, labels = load_register(edit.connection), label_names(edit.connection)
    wordings: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for it in found:
        wordings[it.outside_id, it.place[3]][it.wording] += 1
    known = {(it.outside_id, it.label): it.id for it in register.entries.values()}
    ids = {key: known.get((key[0], labels[key[1]]), 0) for key in wordings}
    new = [key for key, id_ in ids.items() if not id_]
    rows = [
        {"outside_id": key[0], "label_id": key[1], "name": wordings[key].most_common(1)[0][0]}
        for key in new
    ]
    ids |= zip(new, edit.insert(entities, rows), strict=True)
    # A name usually means the entity that has it first, so the commonest uses go first.
    uses = sorted((-n, key, text) for key, own in wordings.items() for text, n in own.items())
    owners: dict[tuple[str, int], list[int]] = {}
    added = []
    for _, key, text in uses:
        stored = [it.id for it in register.owners(text, labels[key[1]])]
        if ids[key] not in (own := owners.setdefault((name_key(text), key[1]), stored)):
            own.append(ids[key])
            added.append({"entity_id": ids[key], "text": text})
    edit.insert(aliases, added)
    unusual = {
        place: id_
        for place, text, outside_id in found
        if (id_ := ids[outside_id, place[3]]) != owners[name_key(text), place[3]][0]
    }
    query = select(*spans.c["id", "sentence_id", "start", "end", "label_id"])
    nearby = edit.connection.execute(
        query.where(among(spans.c.sentence_id, (p[0] for p in unusual)))
    )
    linked = [(id_, unusual.get(tuple(place))) for id_, *place in nearby]
    edit.insert(links, [{"span_id": span, "entity_id": id_} for span, id_ in linked if id_])


def outside_id_giver(project: Project) -> Callable[[int, Document], Document]:
    """A function that adds outside ids, and its relations' entities, to a document with an id."""
    place = (sentences.c.start + spans.c.start, sentences.c.start + spans.c.end, spans.c.label_id)
    query = select(sentences.c.document_id, spans.c.id, *place)
    with project.read() as connection:
        wanted = (entities.c.outside_id != "") | exists(relation_types.select())
        if not connection.scalar(select(exists().where(wanted))):
            return lambda _, document: document
        register, labels = load_register(connection), label_names(connection)
        rows = connection.execute(query.select_from(links.join(spans).join(sentences))).all()
    linked = {(id_, start, end, labels.get(label)): span for id_, span, start, end, label in rows}

    def give(id_: int, document: Document) -> Document:
        def entries(some: Iterable[Span]) -> Iterator[tuple[Span, Named]]:
            for it in some:
                wording = read_part(document.text, it.start, it.end)
                if entry := register.entry(wording, it.label, linked.get((id_, *it), 0)):
                    yield it, Named(entry.id, entry.name, entry.outside_id)

        found = {it: own.outside_id for it, own in entries(document.spans) if own.outside_id}
        if structure := document.structure:
            ends = {end for it in (*structure.relations, *structure.suggested) for end in it[:2]}
            structure = replace(structure, entities=dict(entries(ends)))
        return replace(document, outside_ids=found, structure=structure)

    return give
