"""The user's spans as examples for a classifier."""

from sqlalchemy import select

from kinner.core.classifying.values import Example, phrase_in
from kinner.core.values import Span
from kinner.storage.annotating import Mention
from kinner.storage.labels import label_ids
from kinner.storage.project import Project
from kinner.storage.rows import among, visible
from kinner.storage.schema import documents, sentences, spans


def newest_mentions(project: Project, count: int, *, checked: bool) -> dict[Mention, Example]:
    with project.read() as connection:
        names = {id_: name for name, id_ in label_ids(connection).items()}
        # `+ 0` makes SQLite walk the spans from the newest, and stop when it has enough.
        own = among(spans.c.label_id + 0, names)
        rows = connection.execute(
            select(*spans.c["sentence_id", "start", "end", "label_id"], sentences.c.text)
            .select_from(spans.join(sentences).join(documents))
            .where(own, spans.c.checked == checked, visible())
            .order_by(spans.c.id.desc())
            .limit(count)
        )
        return {
            Mention(id_, Span(start, end, names[label])): Example(
                phrase_in(text, start, end), names[label]
            )
            for id_, start, end, label, text in rows
        }
