"""The user's spans as examples for a classifier."""

from sqlalchemy import select

from kinner.core.classifying.values import Example, phrase_in
from kinner.core.values import Span
from kinner.storage.annotations.annotating import Mention
from kinner.storage.annotations.labels import list_labels
from kinner.storage.database.rows import visible
from kinner.storage.database.schema import documents, sentences, spans
from kinner.storage.documents.loading import id_batches
from kinner.storage.project import Project


def newest_mentions(project: Project, count: int, *, checked: bool) -> dict[Mention, Example]:
    names = {label.id: label.name for label in list_labels(project)}
    query = (
        select(sentences.c.id, sentences.c.text, spans.c.start, spans.c.end, spans.c.label_id)
        .select_from(spans.join(sentences).join(documents))
        .where(spans.c.checked == checked, visible())
        .order_by(spans.c.id.desc())
    )
    found: dict[Mention, Example] = {}
    for batch in reversed(list(id_batches(project, spans))):
        if len(found) >= count:
            break
        with project.read() as connection:
            rows = connection.execute(query.where(batch).limit(count - len(found))).all()
        for id_, text, start, end, label_id in rows:
            if name := names.get(label_id):
                mention = Mention(id_, Span(start, end, name))
                found[mention] = Example(phrase_in(text, start, end), name)
    return found
