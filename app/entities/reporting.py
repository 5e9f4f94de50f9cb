"""The spreadsheet and the web page of entities, and tagging a folder of new documents."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kinner.app.entities.live_count import unlearned_labels
from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.app.suggestions.tagging import tag_project
from kinner.core.entities.census import distinct_entities
from kinner.core.entities.counting import (
    EVERYTHING,
    Coverage,
    Entity,
    Scope,
    focused,
)
from kinner.core.entities.facts import NO_FACTS, read_date
from kinner.core.entities.register import Register
from kinner.core.entities.rows import MentionRow, document_rows, entity_finder
from kinner.core.entities.selection import ALL, Selection
from kinner.core.entities.sheets import build_sheets
from kinner.core.entities.spreadsheet import MAX_ROWS, csv_paths, write_csv, write_xlsx
from kinner.core.entities.web_page import write_page
from kinner.core.entities.wording import ENGLISH, Wording, caveats, filters, summary
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.storage.annotations.entities import (
    reported_documents,
    scope_sentence_ids,
)
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.register import read_register
from kinner.storage.annotations.suggestions import untagged_ids
from kinner.storage.documents.facts import DocumentFacts, document_facts
from kinner.storage.documents.imports import list_imports
from kinner.storage.documents.loading import StoredDocument
from kinner.storage.models.runs import current_run, required_run
from kinner.storage.project import Project

if TYPE_CHECKING:
    from kinner.app.files.importing import Summary

SUFFIXES = (".xlsx", ".csv", ".html")


class Report(NamedTuple):
    files: list[Path]
    documents: int
    entities: int
    mentions: int
    coverage: Coverage
    caveats: list[str]  # the file has them too


def mention_rows(project: Project, scope: Scope = EVERYTHING) -> list[MentionRow]:
    """Every mention as a row, which `pandas.DataFrame` takes as it is. Nothing is tagged first."""
    documents, register = list(reported_documents(project, scope)), read_register(project)
    entity_of = entity_finder(distinct_entities(documents, register), register)
    facts = document_facts(project).of
    return [
        row
        for document in documents
        for row in document_rows(document, entity_of, facts.get(document.id, NO_FACTS))
    ]


def selection_named(
    project: Project,
    search: str = "",
    label: str | None = None,
    new_since: str | None = None,
    listed: bool | None = None,
) -> Selection:
    """`new_since` is a date or an import's name. Of imports with one name, the last counts."""
    if label is not None and label not in (it.name for it in list_labels(project)):
        raise UserError("There is no label named {name}.", name=label)
    imports = {it.name: it for it in list_imports(project)}
    since = None if new_since is None else imports.get(new_since) or read_date(new_since)
    if new_since is not None and since is None:
        raise UserError(
            "{name} is neither a date such as 2026-03-05 nor an import. The last are: {names}.",
            name=new_since,
            names=", ".join(list(imports)[-5:]),
        )
    return Selection(search, label, since, listed)


def export_report(
    bench: Workbench,
    out: Path,
    scope: Scope = EVERYTHING,
    *,
    selection: Selection = ALL,
    finish: bool = True,
    words: Wording = ENGLISH,
    progress: Progress = SILENT,
) -> Report:
    """With `finish`, the current model first tags whatever of `scope` it has not seen."""
    _check_target(out)
    if finish and needs_tagging(bench.project, scope):
        tag_scope(bench, scope, progress.part(0, 0.7))
        progress = progress.part(0.7, 1)
    arguments = (bench.project.path, out, scope, selection, words)
    return bench.runner.call(Lane.FILES, _write, *arguments, progress=progress)


def needs_tagging(project: Project, scope: Scope) -> bool:
    """Whether a report would gain from tagging first."""
    run = current_run(project)
    return bool(run and scope.min_confidence is not None and untagged_ids(project, run.id))


def tag_scope(bench: Workbench, scope: Scope, progress: Progress = SILENT) -> None:
    """Tag what the current model has not seen of `scope`."""
    tag_project(bench, progress, only=set(scope_sentence_ids(bench.project, scope)))


def tag_folder(
    bench: Workbench, folder: Path, progress: Progress = SILENT
) -> tuple[Scope, Summary]:
    """Import the folder's documents and tag them. The scope holds just the new ones, if any."""
    from kinner.app.files.importing import import_files

    required_run(bench.project)
    before = list_imports(bench.project)
    imported = import_files(bench, [folder], progress=progress.part(0, 0.1))
    added = [source for source in list_imports(bench.project) if source not in before]
    scope = Scope(added[-1].id) if added else EVERYTHING
    tag_scope(bench, scope, progress.part(0.1, 1))
    return scope, imported


def _check_target(out: Path) -> None:
    """Before the tagging, which may take long."""
    if out.suffix.lower() not in SUFFIXES:
        raise UserError("{name} must end in .xlsx, .csv or .html.", name=out.name)
    if not out.parent.is_dir():
        raise UserError("There is no folder {path}.", path=str(out.parent))
    if out.suffix.lower() == ".csv" and not out.exists():
        for path in filter(Path.exists, csv_paths(out)):
            raise UserError(
                "A CSV export also writes {name}, which exists. Choose another name.",
                name=path.name,
            )


def _check_dates(facts: DocumentFacts) -> None:
    for question in facts.questions:
        raise UserError(
            "Does the day or the month come first in {date}? Answer on the Entities page, or add "
            "--dates day-first or --dates month-first.",
            date=question.example,
        )
    if not facts.dates:
        raise UserError("No document has a date. Import a table with a column of dates.")


def _with_only(
    entities: list[Entity], documents: list[StoredDocument], register: Register
) -> list[StoredDocument]:
    """The documents that have any of these entities, with no other marked."""
    if not entities:
        raise UserError("No entity passes the search and the filters, so nothing was written.")
    wanted = {entity.identity for entity in entities}
    holders = {id_ for entity in entities for id_ in entity.sentence_ids}
    return [
        replace(it, sentences=tuple(focused(one, wanted, register) for one in it.sentences))
        for it in documents
        if any(sentence.id in holders for sentence in it.sentences)
    ]


def _write(
    path: Path, out: Path, scope: Scope, selection: Selection, words: Wording, progress: Progress
) -> Report:
    project = reader(path)
    progress.update(0, Message("Writing {name}", name=out.name))
    documents = []
    for document in reported_documents(project, scope):
        progress.check()
        documents.append(document)
    if not documents:
        raise UserError("There are no documents to report on. Import some first.")
    labels, register, facts = list_labels(project), read_register(project), document_facts(project)
    if isinstance(selection.new_since, date):
        _check_dates(facts)
    entities = distinct_entities(documents, register, facts.dates)
    covered = Coverage.of(sentence for document in documents for sentence in document.sentences)
    if selection != ALL:
        entities = selection.of(entities)
        documents = _with_only(entities, documents, register)
    imports = list_imports(project)
    warnings = [
        words.only_import.format(name=it.name) for it in imports if it.id == scope.source_id
    ]
    warnings += filters(selection, words)
    warnings += caveats(covered, scope, unlearned_labels(project), words)
    files, mentions = [out], sum(entity.total for entity in entities)
    if out.suffix.lower() == ".html":
        notes = [words.key, summary(covered, words)]
        write_page(
            documents,
            out,
            title=path.stem,
            labels=labels,
            notes=notes,
            caveats=warnings,
            entity_of=entity_finder(entities, register),
            progress=progress,
        )
    else:
        names = [it.name for it in labels if selection.label in (None, it.name)]
        sheets = build_sheets(
            documents, entities, names, warnings, words, imports, register, facts.of
        )
        if out.suffix.lower() == ".csv":
            if max(sheet.size for sheet in sheets) >= MAX_ROWS:
                warnings.append(words.too_long)
            files = csv_paths(out)
            write_csv(sheets, out, progress)
        else:
            if covered.untagged:
                sheets = [
                    it._replace(title=words.unfinished.format(name=it.title)) for it in sheets
                ]
            write_xlsx(sheets, out, progress)
    return Report(files, len(documents), len(entities), mentions, covered, warnings)
