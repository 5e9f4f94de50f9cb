"""Finding documents and sentences. The results are ids, so that a million of them stay cheap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, Select, Text, and_, exists, func, select

from kinner.core.progress import SILENT, Progress
from kinner.core.text.matching import Matcher
from kinner.core.text.reading import CHANGED, Reading, literal_characters, read
from kinner.core.values import Maker, Sentence, Span, overlap
from kinner.storage.annotations.known_labels import lacks_label
from kinner.storage.database.rows import ASKED, among, asking, plain_rows, visible
from kinner.storage.database.schema import documents, labels, origins, sentences, spans
from kinner.storage.documents.loading import BATCH_IDS, id_batches, read_sentences
from kinner.storage.documents.search_cache import SCAN_IDS, SearchCache
from kinner.storage.project import Project

SHORT_DOCUMENT = 8  # sentences; documents up to this length are shown together with their like
_RUN = 200  # documents to each side
_PREVIEW = func.substr(documents.c.text, 1, 80)
_DOCUMENT_ROWS = select(
    *documents.c["id", "name"], _PREVIEW, *documents.c["sentence_count", "done_count"]
).where(documents.c.id.in_(ASKED))
_SHOWN = exists().where(documents.c.id == sentences.c.document_id, visible())
_MARKED = exists().where(spans.c.sentence_id == sentences.c.id)


class Status(Enum):
    ANY = auto()
    OPEN = auto()
    UNTOUCHED = auto()
    STARTED = auto()
    DONE = auto()
    FLAGGED = auto()
    RECHECK = auto()  # done before a label was added


@dataclass(frozen=True)
class Query:
    text: str = ""
    status: Status = Status.ANY
    label: str | None = None  # has a span of it; with RECHECK: has not been checked for it
    maker: Maker | None = None  # has a span from it
    unchecked: bool = False  # has a span that nobody has checked

    def __bool__(self) -> bool:
        return self != Query()

    def places(self, text: str) -> list[tuple[int, int]]:
        """Where the searched text is. As in SQLite, only A to Z match in either case."""
        reading, wanted = Reading(text), read(self.text)
        found = re.finditer(re.escape(wanted), reading.text, re.IGNORECASE | re.ASCII)
        return [reading.to_source(*match.span()) for match in found] if wanted else []


class DocumentRow(NamedTuple):
    id: int
    name: str
    preview: str
    sentences: int
    done: int


class Occurrence(NamedTuple):
    sentence: Sentence
    span: Span

    @property
    def clashes(self) -> bool:
        """Whether the user has labelled this place otherwise, or rejected it."""
        others = self.sentence.spans
        return self.span in self.sentence.rejected or any(overlap(self.span, s) for s in others)


def find_sentences(
    project: Project,
    query: Query,
    limit: int | None = None,
    progress: Progress = SILENT,
    cache: SearchCache | None = None,
) -> list[int]:
    """The ids of the first `limit` sentences that meet the query."""
    batches = cache.batches(query.text, limit) if cache else None
    return _scan(project, _conditions(query), limit, progress, batches)


def find_occurrences(
    project: Project, text: str, label: str, limit: int, progress: Progress = SILENT
) -> list[Occurrence]:
    """The first `limit` places where `text` stands as whole words and lacks this label."""
    ids = _scan(project, [_holds(text)], None, progress)
    matcher = Matcher({text: label})
    found: list[Occurrence] = []
    for first in range(0, len(ids), BATCH_IDS):
        progress.update(first / len(ids))
        for sentence in read_sentences(project, ids[first : first + BATCH_IDS]):
            places = matcher.find(sentence.text)
            found += (Occurrence(sentence, it) for it in places if it not in sentence.spans)
        if len(found) >= limit:
            break
    return found[:limit]


def next_open_sentence(project: Project, after: int, progress: Progress = SILENT) -> int | None:
    """The first sentence that is not done, from the id `after` on and then from the start."""
    for side in (sentences.c.id > after, sentences.c.id <= after):
        if found := _scan(project, [~sentences.c.done, side], 1, progress):
            return found[0]
    return None


def still_there(project: Project, ids: Sequence[int], progress: Progress = SILENT) -> list[int]:
    """These sentences, less those that were removed or joined to another."""
    found: set[int] = set()
    for first in range(0, len(ids), SCAN_IDS):
        progress.check()
        asked = among(sentences.c.id, ids[first : first + SCAN_IDS])
        with project.read() as connection:
            found.update(_ids(connection, select(sentences.c.id).where(asked, _SHOWN)))
    return [id_ for id_ in ids if id_ in found]


def entry_sentence(project: Project, document_id: int, at_end: bool = False) -> int | None:
    """A document's last sentence, or its first that is not done, or else its first."""
    order = [sentences.c.start.desc()] if at_end else [sentences.c.done, sentences.c.start]
    query = select(sentences.c.id).where(sentences.c.document_id == document_id)
    with project.read() as connection:
        return next(iter(_ids(connection, query.order_by(*order).limit(1))), None)


def document_ids(project: Project, progress: Progress = SILENT) -> list[int]:
    """The ids of the user's documents, oldest first."""
    ids: list[int] = []
    for batch in id_batches(project, documents, SCAN_IDS):
        progress.check()
        query = select(documents.c.id).where(batch, visible()).order_by(documents.c.id)
        with project.read() as connection:
            ids += _ids(connection, query)
    return ids


def document_names(project: Project, progress: Progress = SILENT) -> Iterator[tuple[int, str]]:
    """The id and name of each of the user's documents that has a name."""
    named = select(*documents.c["id", "name"]).where(documents.c.name != "", visible())
    for batch in id_batches(project, documents, 5 * BATCH_IDS):
        progress.check()
        with project.read() as connection:
            rows = plain_rows(connection, named.where(batch))
        yield from rows


def document_rows(project: Project, ids: Iterable[int]) -> dict[int, DocumentRow]:
    """What the list of documents shows of each."""
    with project.read() as connection:
        rows = connection.execute(_DOCUMENT_ROWS, asking(ids)).all()
    return {row.id: DocumentRow._make(row) for row in rows}


def adjacent_document(project: Project, document_id: int, step: int) -> int | None:
    """The next document (`step` 1) or the previous one (-1)."""
    with project.read() as connection:
        found = _beyond(connection, document_id, step, 1)
    return found[0][0] if found else None


def reading_order(project: Project, document_id: int) -> list[int]:
    """A document's sentences; for a short one, also those of the short documents around it."""
    own = select(documents.c.sentence_count).where(documents.c.id == document_id, visible())
    shown = [document_id]
    with project.read() as connection:
        length = connection.scalar(own)
        if length is None:
            return []
        for step in (-1, 1) if length <= SHORT_DOCUMENT else ():
            around = _beyond(connection, document_id, step, _RUN)
            shown += (id_ for id_, _ in takewhile(lambda it: it[1] <= SHORT_DOCUMENT, around))
        query = select(sentences.c.id).where(among(sentences.c.document_id, shown))
        return _ids(connection, query.order_by(sentences.c.document_id, sentences.c.start))


def _beyond(connection: Connection, id_: int, step: int, count: int) -> list[tuple[int, int]]:
    key = documents.c.id
    side, order = (key > id_, key.asc()) if step > 0 else (key < id_, key.desc())
    query = select(key, documents.c.sentence_count).where(side, visible())
    query = query.where(documents.c.sentence_count > 0).order_by(order).limit(count)
    return [(row[0], row[1]) for row in connection.execute(query).all()]


def _holds(text: str) -> ColumnElement[bool]:
    """Whether a sentence's reading holds `text`. SQLite asks Python about few sentences."""
    stored, wanted = sentences.c.text, read(text)
    needed = literal_characters(wanted)
    readable = func.reading(stored, type_=Text)
    differs = stored.bool_op("GLOB")(f"*[{CHANGED}]*")
    if not re.search("[A-Za-z]", wanted):  # `instr` is quicker than LIKE
        holds = (func.instr(stored, wanted) > 0) | (differs & (func.instr(readable, wanted) > 0))
        return and_(*(func.instr(stored, it) > 0 for it in needed[:3]), holds)
    scattered = "%".join(it for it in needed if it.isalnum())
    as_stored, as_read = (it.contains(wanted, autoescape=True) for it in (stored, readable))
    return stored.contains(scattered) & (as_stored | (differs & as_read))


def _conditions(query: Query) -> Iterator[ColumnElement[bool]]:
    done = sentences.c.done
    if query.text:
        yield _holds(query.text)
    named = [labels.c.name == query.label] if query.label else []
    match query.status:
        case Status.OPEN:
            yield ~done
        case Status.UNTOUCHED:
            yield ~done & ~_MARKED
        case Status.STARTED:
            yield ~done & _MARKED
        case Status.DONE:
            yield done
        case Status.FLAGGED:
            yield sentences.c.note.is_not(None)
        case Status.RECHECK:
            yield done & lacks_label(*named)
    wanted: list[ColumnElement[bool]] = []  # all of one span
    if named and query.status is not Status.RECHECK:
        label = select(labels.c.id).where(~labels.c.general, ~labels.c.hidden, *named)
        # `+ 0` makes SQLite look a sentence's spans up, and not the label's for every sentence.
        wanted.append(spans.c.label_id + 0 == label.scalar_subquery())
    if query.maker:
        made = spans.c.origin_id.in_(select(origins.c.id).where(origins.c.maker == query.maker))
        wanted.append(made | spans.c.origin_id.is_(None) if query.maker is Maker.FILE else made)
    if query.unchecked:
        wanted.append(~spans.c.checked)
    if wanted:
        yield _MARKED.where(*wanted)


def _scan(
    project: Project,
    where: Iterable[ColumnElement[bool]],
    limit: int | None,
    progress: Progress,
    batches: Iterator[ColumnElement[bool]] | None = None,
) -> list[int]:
    """In short transactions, so that no edit waits for a search."""
    query = select(sentences.c.id).where(*where, _SHOWN).order_by(sentences.c.id)
    ids: list[int] = []
    for batch in batches or id_batches(project, sentences, SCAN_IDS):
        progress.check()
        with project.read() as connection:
            ids += _ids(connection, query.where(batch).limit(limit and limit - len(ids)))
        if len(ids) == limit:
            break
    return ids


def _ids(connection: Connection, query: Select[int]) -> list[int]:
    """SQLite packs the ids into one value, so Python's lock is free for the window meanwhile."""
    packed = select(func.json_group_array(query.subquery().c[0]))
    ids: list[int] = orjson.loads(connection.execute(packed).scalar_one())
    return ids
