"""The project's entities, kept up to date by reading again only the documents that change."""

import threading
from collections import deque
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice

from kinner.core.entities.census import ALL_DOCUMENTS, Census, Count
from kinner.core.entities.counting import Coverage, Entity, Scope
from kinner.core.entities.register import NO_ENTRIES, Register
from kinner.core.progress import SILENT, Progress
from kinner.storage.annotations.entities import coverage, documents_per_batch, occurrences
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.register import read_register
from kinner.storage.documents.facts import DocumentFacts, document_facts
from kinner.storage.documents.imports import list_imports
from kinner.storage.documents.search import document_ids
from kinner.storage.models.runs import current_run
from kinner.storage.project import Change, Project, Topic

_GLIMPSE = 10  # times smaller than a batch
_EVERYWHERE = (Topic.SOURCES, Topic.LABELS)
_OF_DOCUMENTS = (
    Topic.SPANS,
    Topic.REJECTIONS,
    Topic.SENTENCES,
    Topic.DOCUMENTS,
    Topic.OUTSIDE_SUGGESTIONS,
)
_OF_NAMES = (Topic.ENTITIES, Topic.ALIASES, Topic.LINKS, Topic.DISTINCT_NAMES, Topic.BANNED_NAMES)
EDITS = (*_EVERYWHERE, *_OF_DOCUMENTS, *_OF_NAMES)  # those of the user's that change the count


@dataclass(frozen=True)
class Overview:
    """What the Entities page shows."""

    count: Count
    register: Register
    facts: DocumentFacts
    coverage: Coverage | None  # None: only the first documents are counted yet
    unlearned: list[str]
    has_model: bool

    @property
    def entities(self) -> list[Entity]:
        return self.count.entities

    @cached_property
    def period(self) -> tuple[date, date] | None:
        """The first and the last date of any document, if there are two."""
        days = {it.day for it in self.facts.of.values() if it.day}
        return (min(days), max(days)) if len(days) > 1 else None

    def unmentioned(self) -> list[Entity]:
        """The rows of the user's register that no mention belongs to."""
        rows = (it for it in self.register.entries.values() if it.in_a_register)
        return [Entity.of_entry(it) for it in rows if not self.count.find(it.identity)]

    def find(self, earlier: Entity) -> Entity | None:
        """What an entity of an earlier count is now, which may be one that it was merged into."""
        name, label = earlier.names[0], earlier.label
        kept = earlier.entry and self.register.entries.get(earlier.entry.id)
        if entry := kept or self.register.entry(name, label):
            return self.count.find(entry.identity) or Entity.of_entry(entry)
        return self.count.find(self.register.identity(name, label))


class LiveCount:
    """Tell it of each change with `note`. The rest reads the project and belongs on a thread."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._turn = threading.Lock()
        self._changes = deque([Change.of(Topic.SOURCES)])
        self._census = Census()
        self._unread: deque[int] = deque()  # documents; a count that is cancelled goes on here
        self._register = NO_ENTRIES
        self._facts: DocumentFacts | None = None
        self._dates: dict[int, date] = {}
        self._coverage: dict[tuple[int | None, int | None], Coverage] = {}

    def note(self, change: Change) -> None:
        """Any thread may call it, and it never waits."""
        self._changes.append(change)

    def overview(
        self, scope: Scope, progress: Progress = SILENT, *, glimpse: bool = False
    ) -> Overview:
        """With `glimpse`, a large project's first documents are enough."""
        project = self._project
        with self._turn:
            self._follow_changes()
            self._read_documents(progress, glimpse)
            facts = DocumentFacts({}, []) if self._unread else self._read_facts(progress)
            within = self._documents(scope)
            found = self._census.count(self._register, self._dates, within, scope.min_confidence)
            key = (scope.source_id, scope.document_id)
            if not self._unread and key not in self._coverage:
                self._coverage[key] = coverage(project, scope)
            covered, has_model = self._coverage.get(key), current_run(project) is not None
            return Overview(
                found, self._register, facts, covered, unlearned_labels(project), has_model
            )

    def companions(self, entity: Entity, limit: int) -> list[tuple[Entity, int]]:
        """As of the last overview: the entities that share the most documents with this one."""
        with self._turn:
            return self._census.companions(entity, limit)

    def _follow_changes(self) -> None:
        changes = [self._changes.popleft() for _ in range(len(self._changes))]
        local = [it for it in changes if it.touches(*_OF_DOCUMENTS, Topic.SUGGESTIONS)]
        everywhere = any(it.touches(*_EVERYWHERE) for it in changes)
        try:
            register = self._register
            if everywhere or any(it.touches(*_OF_NAMES) for it in changes):
                register = read_register(self._project)
            allowed_again = self._register.banned - register.banned  # these were never read
            if everywhere or allowed_again or not all(it.documents for it in local):
                self._census, self._unread = Census(), deque(document_ids(self._project))
            else:
                self._unread += set().union(*(it.documents for it in local))
            self._register = register
        except Exception:
            self._changes += changes
            raise
        if everywhere or local:
            self._coverage = {}
        if any(it.touches(Topic.SOURCES, Topic.DOCUMENTS) for it in changes):
            self._facts = None

    def _read_documents(self, progress: Progress, glimpse: bool) -> None:
        size = max(1, documents_per_batch(self._project) // (_GLIMPSE if glimpse else 1))
        while self._unread:
            progress.check()
            ids = list(islice(self._unread, size))
            self._census.replace(ids, occurrences(self._project, ids))
            for _ in ids:
                self._unread.popleft()
            if glimpse:
                break

    def _read_facts(self, progress: Progress) -> DocumentFacts:
        if self._facts is None:
            self._facts = document_facts(self._project, progress)
            self._dates = self._facts.dates
        return self._facts

    def _documents(self, scope: Scope) -> range:
        if scope.document_id is not None:
            return range(scope.document_id, scope.document_id + 1)
        if scope.source_id is None:
            return ALL_DOCUMENTS
        firsts = {it.id: it.first_document for it in list_imports(self._project)}
        first = firsts.get(scope.source_id, end := ALL_DOCUMENTS.stop)
        return range(first, min((it for it in firsts.values() if it > first), default=end))


def unlearned_labels(project: Project) -> list[str]:
    """The labels that are newer than the model, which therefore never suggests them."""
    run = current_run(project)
    learned = run.details.labels.values() if run else ()
    return [label.name for label in list_labels(project) if run and label.id not in learned]
