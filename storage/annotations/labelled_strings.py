"""Which strings the user has labelled, and which they have turned down."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import func, select

from kinner.core.text.reading import read, read_part
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import documents, labels, rejections, sentences, spans
from kinner.storage.documents.loading import id_batches
from kinner.storage.project import Project

Verdict = tuple[str, str, int]  # text, label and vote: a span counts 2, a rejection -1
Verdicts = tuple[Verdict, ...]


def verdicts(project: Project, document_ids: Collection[int] = ()) -> dict[int, Verdicts]:
    """For each of these documents, or of all. Spans accepted in bulk do not count."""
    found: dict[int, Verdicts] = defaultdict(tuple)
    shared: dict[Verdict, Verdict] = {}  # a million documents repeat the same few names
    for table, vote, where in ((spans, 2, [spans.c.checked]), (rejections, -1, [])):
        query = (
            select(sentences.c.document_id, sentences.c.text, *table.c["start", "end"])
            .add_columns(labels.c.name)
            .select_from(table.join(sentences).join(documents).join(labels))
            .where(visible(), ~labels.c.hidden, *where)
        )
        for batch in (
            [among(documents.c.id, document_ids)] if document_ids else id_batches(project, table)
        ):
            with project.read() as connection:
                rows = connection.execute(query.where(batch)).all()
            fresh = defaultdict(list)
            for document_id, text, start, end, label in rows:
                verdict = (read_part(text, start, end), label, vote)
                fresh[document_id].append(shared.setdefault(verdict, verdict))
            for document_id, more in fresh.items():
                found[document_id] += tuple(more)
    return found


def commonest_texts(project: Project, label_id: int, count: int) -> list[str]:
    text = func.substr(sentences.c.text, spans.c.start + 1, spans.c.end - spans.c.start)
    query = select(text).select_from(spans.join(sentences).join(documents))
    query = query.where(spans.c.label_id == label_id, visible()).group_by(text)
    with project.read() as connection:
        found = connection.scalars(query.order_by(func.count().desc()).limit(count))
        return list(dict.fromkeys(map(read, found)))
