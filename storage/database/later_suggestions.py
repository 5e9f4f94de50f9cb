"""Moving outside suggestions with their text when Undo or Redo changes that text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import Connection, select

from kinner.core.annotations.typo_fixes import Retyping
from kinner.core.values import Span
from kinner.storage.database.rows import among
from kinner.storage.database.schema import outside_suggestions as offers
from kinner.storage.database.schema import sentences

type _Rows = list[dict[str, Any]]


@contextmanager
def carrying_suggestions(
    connection: Connection, steps: Iterable[tuple[str, _Rows, _Rows]]
) -> Iterator[None]:
    """Around `steps`, move the outside suggestions that they know nothing of with their text."""
    retyped, known = set[int](), set[int]()
    for table, before, after in steps:
        if table == offers.name:
            known.update(row["id"] for row in before or after)
        elif table == sentences.name and before and after and "text" in after[0]:
            retyped.update(row["id"] for row in after)
    if not retyped:
        yield
        return
    texts = select(sentences.c.id, sentences.c.text).where(among(sentences.c.id, retyped))
    old: dict[int, str] = dict(connection.execute(texts).all())
    yield
    new: dict[int, str] = dict(connection.execute(texts).all())
    retyping = cache(lambda id_: Retyping(old[id_], new[id_]))
    query = select(*offers.c["id", "sentence_id", "start", "end"])
    query = query.where(among(offers.c.sentence_id, old), ~among(offers.c.id, known))
    for id_, sentence, start, end in connection.execute(query).all():
        if old[sentence][start:end] == new[sentence][start:end]:
            continue
        if to := retyping(sentence).carried(Span(start, end, "")):
            connection.execute(offers.update().filter_by(id=id_).values(start=to.start, end=to.end))
        else:
            connection.execute(offers.delete().filter_by(id=id_))
