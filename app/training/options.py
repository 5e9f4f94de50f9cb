"""How a project trains. The window and the command line share these stored choices."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from kinner.core.tagging.recipes import DEFAULT
from kinner.core.transfer.methods import METHODS, UNITS, Search
from kinner.storage.project import Project

_SETTING = "training"


@dataclass(frozen=True)
class Options:
    model: str = DEFAULT.name
    features: str | None = None  # "encoder" or "word2vec"; None: the encoder if it is here
    encoder: str | None = None  # None: by the project's language
    k: int | None = None  # None: chosen by feedback
    method: str = METHODS[0]
    unit: str = UNITS[0]
    seed: int = 0

    @property
    def search(self) -> Search:
        return Search(self.method, self.unit)


def stored_options(project: Project) -> Options:
    stored = project.setting(_SETTING, {})
    return Options(**{f.name: stored[f.name] for f in fields(Options) if f.name in stored})


def store_options(project: Project, **changes: Any) -> None:
    project.set_setting(_SETTING, asdict(replace(stored_options(project), **changes)))
