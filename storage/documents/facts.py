"""The titles, dates and sources of the user's documents. They are read, never stored apart."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from itertools import chain
from typing import NamedTuple

import orjson
from sqlalchemy import select

from kinner.core.entities.facts import (
    FILE_TITLE,
    Facts,
    WrittenFacts,
    read_date,
    readings,
    written_facts,
)
from kinner.core.progress import SILENT, Progress
from kinner.storage.database.rows import visible
from kinner.storage.database.schema import documents
from kinner.storage.documents.loading import BATCH_IDS, id_batches
from kinner.storage.project import Change, Project, Setting, Topic

DAY_FIRST = Setting[dict[int, bool]]("day_first", dict[int, bool], {})  # by import


class DateQuestion(NamedTuple):
    """An import whose dates do not show whether the day or the month comes first."""

    source_id: int
    example: str
    day_first: bool | None = None  # the user's answer


class DocumentFacts(NamedTuple):
    of: Mapping[int, Facts]  # by id, for the documents that have any
    ambiguous: list[DateQuestion]

    @property
    def questions(self) -> list[DateQuestion]:
        """Those that the user has not answered."""
        return [it for it in self.ambiguous if it.day_first is None]

    @property
    def dates(self) -> dict[int, date]:
        return {id_: it.day for id_, it in self.of.items() if it.day}


def document_facts(project: Project, progress: Progress = SILENT) -> DocumentFacts:
    """One date such as 25/03/2026 settles its import. The others are asked about."""
    telling = documents.c.columns.is_not(None) | documents.c.name.bool_op("GLOB")("*[12][09][0-9]*")
    query = select(*documents.c["id", "source_id", "name", "columns"]).where(visible(), telling)
    by_import: dict[int, dict[int, WrittenFacts]] = defaultdict(dict)
    titled = defaultdict(list)  # by the title that their files state
    for batch in id_batches(project, documents, 5 * BATCH_IDS):
        progress.check()
        with project.read() as connection:
            rows = connection.execute(query.where(batch)).all()
        for id_, source_id, name, columns in rows:
            if any(written := written_facts(name, cells := orjson.loads(columns or "{}"))):
                by_import[source_id][id_] = written
                if written.title == cells.get(FILE_TITLE):
                    titled[written.title].append(id_)
    answers, found, questions = project.get(DAY_FIRST), dict[int, Facts](), []
    for source_id, own in by_import.items():
        days = {it.day: readings(it.day) for it in own.values()}
        shown = {order for it in days.values() if len(it) == 1 for order in it} - {None}
        order = shown.pop() if len(shown) == 1 else None
        if unclear := [text for text in days if days[text] and not read_date(text, order)]:
            order = answers.get(source_id)
            questions.append(DateQuestion(source_id, unclear[0], order))
        read = {text: read_date(text, order) for text in days}
        found |= {id_: Facts(it.title, read[it.day], it.source) for id_, it in own.items()}
    # Copies of a Word file and pages of a site often share one, and their names then say more.
    for id_ in chain.from_iterable(it for it in titled.values() if len(it) > 1):
        found[id_] = found[id_]._replace(title="")
    return DocumentFacts(found, questions)


def answer_date_question(project: Project, question: DateQuestion, day_first: bool) -> None:
    """Say how one import writes its dates, or correct what was said."""
    project.put(DAY_FIRST, project.get(DAY_FIRST) | {question.source_id: day_first})
    project.announce(Change.of(Topic.DOCUMENTS))
