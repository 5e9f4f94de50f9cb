"""Sentences with their relations, as a model learns from them and says of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import batched

from sqlalchemy import exists, func, select

from kinner.core.values import RelatedSentence, Relation, Sentence
from kinner.storage.annotations.relation_types import type_ids
from kinner.storage.database.relation_tables import (
    HEAD_PLACE,
    TAIL_PLACE,
    relation_marks,
    relation_suggestions,
    relations,
)
from kinner.storage.database.rows import among, insert_rows
from kinner.storage.database.schema import runs, sentences, spans
from kinner.storage.documents.loading import BATCH_IDS, iter_sentences, label_names, sentence_ids
from kinner.storage.documents.structures import gather
from kinner.storage.project import Change, Project, Topic

_SUGGESTION_NAMES = " ".join((*HEAD_PLACE, *TAIL_PLACE, "type_id", "confidence", "run_id"))


def related_sentences(project: Project) -> list[RelatedSentence]:
    """Every sentence that is done for a relation type, or has a relation inside it."""
    with project.read() as connection:
        if not type_ids(connection):
            return []
    marked = exists().where(relation_marks.c.sentence_id == sentences.c.id)
    heads = exists().where(spans.c.sentence_id == sentences.c.id, relations.c.head_id == spans.c.id)
    found = []
    for batch in batched(iter_sentences(project, marked | heads), BATCH_IDS, strict=False):
        by_document = defaultdict(list)
        for sentence in batch:
            by_document[sentence.document_id].append(sentence)
        with project.read() as connection:
            gathered = gather(connection, by_document, label_names(connection), suggestions=True)
        for document_id, own in gathered.items():
            for it in by_document[document_id]:
                inside = _inside(it, own.relations)
                known = own.done.get((it.start, it.end), frozenset())
                if inside or known:
                    others = (
                        frozenset(_inside(it, some)) for some in (own.unchecked, own.rejected)
                    )
                    found.append(RelatedSentence(it, inside, known, *others))
    return sorted(found, key=lambda it: it.sentence.id)


def relation_untagged_ids(project: Project) -> list[int]:
    """The sentences with two or more spans that are not done for every relation type."""
    with project.read() as connection:
        every = set(type_ids(connection).values())
        marks = connection.execute(select(*relation_marks.c["sentence_id", "type_ids"])).all()
    done = {id_ for id_, known in marks if every.issubset(known)}
    count = select(func.count()).where(spans.c.sentence_id == sentences.c.id).scalar_subquery()
    return [id_ for id_ in sentence_ids(project, count > 1) if id_ not in done] if every else []


def store_relation_suggestions(
    project: Project,
    run_id: int,
    model_labels: Mapping[str, int],
    model_types: Mapping[str, int],
    tagged: Sequence[tuple[Sentence, Mapping[Relation, float]]],
) -> None:
    """Replace what earlier runs said of these sentences, given the ids that the model knew."""
    table = relation_suggestions
    with project.write(background=True) as connection:
        if not connection.scalar(select(runs.c.id).where(runs.c.id == run_id)):
            return
        asked = among(sentences.c.id, (sentence.id for sentence, _ in tagged))
        texts: dict[int, str] = dict(
            connection.execute(select(*sentences.c["id", "text"]).where(asked)).all()
        )
        fresh = {it.id: said for it, said in tagged if texts.get(it.id) == it.text}
        alive = label_names(connection)
        connection.execute(table.delete().where(among(table.c.sentence_id, fresh)))
        values: list[float] = []
        for id_, said in fresh.items():
            for (*ends, kind), confidence in said.items():
                if kind in model_types and all(model_labels.get(it.label) in alive for it in ends):
                    for start, end, label in ends:
                        values += (id_, start, end, model_labels[label])
                    values += (model_types[kind], confidence, run_id)
        insert_rows(connection, table, _SUGGESTION_NAMES, values)
    touched = (sentence.document_id for sentence, _ in tagged)
    project.announce(Change.of(Topic.RELATION_SUGGESTIONS, documents=touched))


def _inside(sentence: Sentence, found: Iterable[Relation]) -> tuple[Relation, ...]:
    start, end = sentence.start, sentence.end
    own = (it for it in found if start <= it.head.start < end and start <= it.tail.start < end)
    return tuple(sorted(it.shifted(-start) for it in own))
