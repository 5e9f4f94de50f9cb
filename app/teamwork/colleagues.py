"""Reading colleagues' projects and exports. Their files are never changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kinner.core.annotations.annotator import annotator
from kinner.core.messages import Message, UserError
from kinner.core.progress import Progress
from kinner.core.teamwork.aligning import with_sentences
from kinner.core.teamwork.rounds import Workload
from kinner.core.values import Document, Maker, Origin
from kinner.storage.annotations.labels import list_labels
from kinner.storage.database.opening import open_project
from kinner.storage.documents.lineage import wordings
from kinner.storage.documents.loading import iter_documents
from kinner.storage.documents.sharing import ASSIGNMENT, Assignment


@dataclass(frozen=True)
class Colleague:
    name: str  # of the person that the file was dealt to, or else of the file
    documents: list[Document]  # in sentences, with each span's origin and no suggestions
    guidelines: dict[str, str]  # of all their labels
    assignment: Assignment
    handed_labels: dict[str, int]  # those that came with the file, by the id that they had before
    wordings: dict[str, set[int]]  # by a document's text: the digests of those that it has had
    bare: int  # records of which the file does not say whether anyone read them
    guesses: int  # suggestions, which are left out

    @property
    def workload(self) -> Workload:
        done = [it.done for document in self.documents for it in document.sentences or ()]
        given = len(self.assignment.given)
        return Workload(self.name, max(0, len(done) - given), max(0, sum(done) - given))


def read_colleagues(paths: Sequence[Path], complete: bool, progress: Progress) -> list[Colleague]:
    """With `complete`, a record that has neither spans nor guesses is done."""
    team: dict[str, Colleague] = {}
    for number, path in enumerate(paths):
        part = progress.part(number / len(paths), (number + 1) / len(paths))
        part.update(0, Message("Comparing with {name}", name=path.name))
        # Each colleague's export may well have the same name, in a folder of their own.
        namesakes = sum(it.name == path.name for it in paths) > 1
        name = f"{path.absolute().parent.name}/{path.name}" if namesakes else path.name
        colleague = _read(path, name.encode(errors="replace").decode(), complete, part)
        if team.setdefault(colleague.name, colleague) is not colleague:
            raise UserError(
                "Two of these files are from {name}. Choose only the newer.", name=colleague.name
            )
    return _told_apart(list(team.values()))


def _read(path: Path, name: str, complete: bool, progress: Progress) -> Colleague:
    from kinner.core.formats.reading import read_documents

    labels, assignment, earlier = [], Assignment(), {}
    if path.suffix.lower() == ".kinner":
        with open_project(path, read_only=True, progress=progress) as project:
            labels, assignment = list_labels(project), project.get(ASSIGNMENT)
            stored, digests = list(iter_documents(project)), wordings(project)
        documents = [it.exported() for it in stored]
        earlier = {it.text: digests[it.id] for it in stored}
    else:
        documents = list(read_documents([path], progress=progress))
    if not documents:
        raise UserError("{name} has no documents.", name=path.name)
    used = {span.label: "" for document in documents for span in document.spans}
    file = Origin(Maker.FILE, name)
    return Colleague(
        assignment.person or name,
        [_prepared(it, it.done or (complete and _is_bare(it)), file) for it in documents],
        used | {it.name: it.guideline for it in labels},
        assignment,
        {it.name: assignment.labels[it.id] for it in labels if it.id in assignment.labels},
        earlier,
        bare=sum(map(_is_bare, documents)),
        guesses=sum(len(it.suggestions) for it in documents),
    )


def _is_bare(document: Document) -> bool:
    return not (document.sentences or document.done or document.spans or document.suggestions)


def _prepared(document: Document, done: bool, file: Origin) -> Document:
    document = with_sentences(replace(document, done=done, suggestions=()))
    if structure := document.structure:
        signed = {it: structure.origins.get(it, file) for it in structure.relations}
        document = replace(document, structure=replace(structure, suggested={}, origins=signed))
    return replace(document, origins={it: document.origins.get(it, file) for it in document.spans})


def _told_apart(team: list[Colleague]) -> list[Colleague]:
    """Where several sign with one name, such as Administrator, the dealt name stands for it."""
    signatures = [{by for d in it.documents for by in d.origins.values()} for it in team]
    counts = Counter([annotator(), *(by for own in signatures for by in own)])
    shared = {by for by, count in counts.items() if count > 1 and by.maker is Maker.PERSON}

    def signed(document: Document, person: Origin) -> Document:
        origins = {span: person if by in shared else by for span, by in document.origins.items()}
        return replace(document, origins=origins)

    return [
        replace(it, documents=[signed(d, Origin(Maker.PERSON, it.name)) for d in it.documents])
        if it.assignment.person
        else it
        for it in team
    ]
