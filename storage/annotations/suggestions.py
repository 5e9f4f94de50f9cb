"""What the project's model says. Nothing here touches spans, or the suggestions of others."""

from collections.abc import Mapping, Sequence

from sqlalchemy import exists, select

from kinner.core.values import Prediction, Sentence
from kinner.storage.annotations.known_labels import unsettled
from kinner.storage.database.rows import among, insert_rows, visible
from kinner.storage.database.schema import (
    documents,
    outside_suggestions,
    sentences,
    suggestions,
    taggings,
)
from kinner.storage.documents.loading import label_names, sentence_ids
from kinner.storage.project import Change, Project, Topic


def untagged_ids(project: Project, run_id: int) -> list[int]:
    """The sentences that could use a suggestion and that this run has not seen."""
    tagged = exists().where(taggings.c.sentence_id == sentences.c.id, taggings.c.run_id == run_id)
    return sentence_ids(project, unsettled(), ~tagged.correlate(sentences))


def has_outside_suggestions(project: Project) -> bool:
    """Whether any of the user's documents has suggestions from outside."""
    placed = outside_suggestions.join(sentences).join(documents)
    query = select(outside_suggestions.c.id).select_from(placed).where(visible())
    with project.read() as connection:
        return connection.scalar(query.limit(1)) is not None


def store_suggestions(
    project: Project,
    run_id: int,
    model_labels: Mapping[str, int],
    tagged: Sequence[tuple[Sentence, Prediction]],
) -> None:
    """Replace what earlier runs said about these sentences.

    `model_labels` gives the ids that the model's label names had when it was trained.
    """
    with project.write(background=True) as connection:
        asked = among(sentences.c.id, (sentence.id for sentence, _ in tagged))
        query = select(sentences.c.id, sentences.c.text).where(asked)
        texts: dict[int, str] = dict(connection.execute(query).all())
        # A sentence edited since it was read would get shifted suggestions.
        fresh = {s.id: prediction for s, prediction in tagged if texts.get(s.id) == s.text}
        alive = label_names(connection)
        for table in (suggestions, taggings):
            connection.execute(table.delete().where(among(table.c.sentence_id, fresh)))
        seen = [it for id_, said in fresh.items() for it in (id_, run_id, said.uncertainty)]
        insert_rows(connection, taggings, "sentence_id run_id uncertainty", seen)
        values = [
            it
            for id_, said in fresh.items()
            for start, end, label, confidence in said.suggestions
            if model_labels.get(label) in alive
            for it in (id_, start, end, model_labels[label], confidence)
        ]
        insert_rows(connection, suggestions, "sentence_id start end label_id confidence", values)
    touched = frozenset(sentence.document_id for sentence, _ in tagged)
    project.announce(Change.of(Topic.SUGGESTIONS, documents=touched))
