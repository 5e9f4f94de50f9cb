"""What a model says about sentences. Nothing here touches the user's spans."""

from collections.abc import Mapping, Sequence

from sqlalchemy import exists, select

from kinner.core.values import Prediction, Sentence
from kinner.storage.annotations.labels import current_epoch, label_ids
from kinner.storage.database.rows import among, insert_tuples
from kinner.storage.database.schema import sentences, suggestions, taggings
from kinner.storage.documents.loading import sentence_ids
from kinner.storage.project import Change, Project


def untagged_ids(project: Project, run_id: int) -> list[int]:
    """The sentences that could use a suggestion and that this run has not seen."""
    with project.read() as connection:
        epoch = current_epoch(connection)
    tagged = exists().where(taggings.c.sentence_id == sentences.c.id, taggings.c.run_id == run_id)
    unsettled = ~sentences.c.done | (sentences.c.epoch < epoch)
    return sentence_ids(project, unsettled, ~tagged.correlate(sentences))


def store_suggestions(
    project: Project,
    run_id: int,
    model_labels: Mapping[str, int],
    tagged: Sequence[tuple[Sentence, Prediction]],
) -> None:
    """`model_labels` gives the ids that the model's label names had when it was trained."""
    with project.write(background=True) as connection:
        asked = among(sentences.c.id, (sentence.id for sentence, _ in tagged))
        query = select(sentences.c.id, sentences.c.text).where(asked)
        texts: dict[int, str] = dict(connection.execute(query).all())
        # A sentence edited since it was read would get shifted suggestions.
        fresh = {s.id: prediction for s, prediction in tagged if texts.get(s.id) == s.text}
        alive = set(label_ids(connection).values())
        for table in (suggestions, taggings):
            connection.execute(table.delete().where(among(table.c.sentence_id, fresh)))
        seen = [(id_, run_id, prediction.uncertainty) for id_, prediction in fresh.items()]
        insert_tuples(connection, taggings, "sentence_id run_id uncertainty", seen)
        rows = [
            (id_, start, end, model_labels[label], confidence)
            for id_, prediction in fresh.items()
            for start, end, label, confidence in prediction.suggestions
            if model_labels.get(label) in alive
        ]
        insert_tuples(connection, suggestions, "sentence_id start end label_id confidence", rows)
    documents = frozenset(sentence.document_id for sentence, _ in tagged)
    project.announce(Change(frozenset({"suggestions"}), documents))
