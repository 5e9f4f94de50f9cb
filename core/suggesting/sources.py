"""The three kinds of outside source. Each has `labels` of its own, and an `origin`."""

import re
from dataclasses import dataclass
from pathlib import Path

from kinner.core.formats.options import ReadOptions
from kinner.core.suggesting.local_server import LocalServer
from kinner.core.values import Maker, Origin

ENGLISH_TAGGER = "dslim/bert-base-NER"


@dataclass(frozen=True)
class PredictionFile:
    path: Path
    options: ReadOptions
    labels: tuple[str, ...]

    @property
    def origin(self) -> Origin:
        """With its folder, since every experiment calls its output predictions.jsonl."""
        path = self.path.absolute()
        # A name in an old encoding holds lone surrogates, which SQLite cannot store.
        name = f"{path.parent.name}/{path.name}".encode(errors="replace").decode()
        return Origin(Maker.FILE, name)


@dataclass(frozen=True)
class LanguageModel:
    server: LocalServer
    name: str
    labels = ()  # it is told the project's

    @property
    def origin(self) -> Origin:
        """llama.cpp names a model by its file's whole path, which exports should not carry."""
        is_file = self.name.lower().endswith(".gguf")
        return Origin(Maker.MODEL, re.split(r"[/\\]", self.name)[-1] if is_file else self.name)


@dataclass(frozen=True)
class Tagger:
    """A ready-made token-classification model."""

    name: str
    folder: Path
    tags: tuple[str, ...]  # by the model's own numbers, each as O or as B-PER

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(tag[2:] for tag in self.tags if tag != "O"))

    @property
    def origin(self) -> Origin:
        return Origin(Maker.MODEL, self.name)


type Source = PredictionFile | Tagger | LanguageModel
