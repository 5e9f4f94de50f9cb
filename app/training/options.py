"""How a project trains. The window and the command line share these stored choices."""

from dataclasses import dataclass, replace
from typing import Any

from kinner.core.tagging.recipes import DEFAULT
from kinner.core.transfer.methods import METHODS, UNITS, Search
from kinner.storage.project import Project, Setting


@dataclass(frozen=True)
class Options:
    model: str = DEFAULT.name
    features: str | None = None  # "encoder" or "word2vec"; None: the encoder if it is here
    encoder: str | None = None  # None: by the project's language
    k: int | None = None  # None: chosen by feedback
    general_model: bool | None = None  # whether training starts from it; None: by feedback
    method: str = METHODS[0]
    unit: str = UNITS[0]
    seed: int = 0

    @property
    def search(self) -> Search:
        return Search(self.method, self.unit)


_SETTING = Setting("training", Options, Options())


def stored_options(project: Project) -> Options:
    return project.get(_SETTING)


def store_options(project: Project, **changes: Any) -> None:
    project.put(_SETTING, replace(stored_options(project), **changes))
