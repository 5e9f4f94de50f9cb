"""Finding and identifying a pretrained encoder's files on this machine. No torch is needed."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import huggingface_hub as hub
import orjson

from kinner.core.folders import data_folder, packaged_folder
from kinner.core.messages import UserError

WEIGHTS = ("model.safetensors", "pytorch_model.bin")  # the first that is there is used
_TOKENIZERS = (("tokenizer.json",), ("vocab.txt",), ("vocab.json", "merges.txt"))
SMALL_FILES = ("config.json", "tokenizer_config.json", *(n for kind in _TOKENIZERS for n in kind))


@dataclass(frozen=True)
class EncoderFiles:
    name: str
    folder: Path
    weight_names: tuple[str, ...] = WEIGHTS

    @property
    def weights(self) -> Path:
        paths = [self.folder / name for name in self.weight_names]
        return next(filter(Path.is_file, paths), paths[0])

    @property
    def paths(self) -> list[Path]:
        return [self.weights, *filter(Path.exists, (self.folder / name for name in SMALL_FILES))]

    @property
    def checksum(self) -> str:
        """Of the weights. A model records it."""
        return _checksum(self.weights, self.weights.stat().st_mtime_ns)

    @property
    def whole_checksum(self) -> str:
        """Of all that shapes the features, the tokenizer included."""
        return " ".join(_checksum(path, path.stat().st_mtime_ns) for path in self.paths)


@lru_cache
def _checksum(path: Path, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def find(name: str) -> EncoderFiles | None:
    """The encoder, if all of it is on this machine."""
    return next((files for files in _copies(name) if has_tokenizer(files.folder)), None)


def find_exactly(name: str, checksum: str) -> EncoderFiles:
    """The very encoder that a model was trained on, under whichever name it is here."""
    for candidate in (name, *_installed(), *_packaged()):
        for files in _copies(candidate):
            if files.checksum == checksum:
                return files
    raise UserError(
        "This model was trained on the encoder {name}, which is missing here or has other "
        "weights. Get it with `kinner encoder`, or retrain.",
        name=name,
    )


def _copies(name: str) -> Iterator[EncoderFiles]:
    """One for each file of weights. `name` is never a path: it may be a stranger's."""
    installed = (_packaged() | _installed()).get(name)
    for file in WEIGHTS:
        folder = Path(installed) if installed else _cached(name, file)
        if folder and (folder / file).is_file() and is_encoder(folder):
            yield EncoderFiles(name, folder, (file,))


def _cached(name: str, file: str) -> Path | None:
    try:
        path = hub.try_to_load_from_cache(name, file, os.environ.get("HF_HUB_CACHE"))
    except ValueError:  # not a hub name
        return None
    return Path(path).parent if isinstance(path, str) else None


def is_encoder(folder: Path) -> bool:
    """Whether `folder` has an encoder's weights and their description."""
    return EncoderFiles("", folder).weights.is_file() and (folder / "config.json").is_file()


def has_tokenizer(folder: Path) -> bool:
    """Without these files, transformers makes a tokenizer to which every word is unknown."""
    sizes = {path.name: path.stat().st_size for path in folder.iterdir() if path.is_file()}
    return any(all(map(sizes.get, kind)) for kind in _TOKENIZERS)


def install(folder: Path, name: str | None = None) -> str:
    """Let this machine use the encoder in `folder`, where it stays. Returns its name."""
    if not is_encoder(folder):
        raise UserError(
            "{folder} holds no encoder: it needs config.json, and model.safetensors or "
            "pytorch_model.bin.",
            folder=str(folder),
        )
    if not has_tokenizer(folder):
        raise no_tokenizer(folder)
    folder = folder.resolve()
    name = name or f"{folder.name} ({EncoderFiles('', folder).checksum[:8]})"
    _register().write_bytes(orjson.dumps(_installed() | {name: str(folder)}))
    return name


def no_tokenizer(folder: Path) -> UserError:
    """The error for an encoder that could read no word."""
    return UserError(
        "The encoder in {folder} has no tokenizer, so it can read no word. Copy its "
        "tokenizer.json or vocab.txt there too.",
        folder=str(folder),
    )


def _register() -> Path:
    return data_folder() / "encoders.json"


def _installed() -> dict[str, str]:
    return dict(orjson.loads(_register().read_bytes())) if _register().exists() else {}


def _packaged() -> dict[str, str]:
    """The encoders that an offline package brought along."""
    root = packaged_folder() / "encoders"
    folders = (it.parent for it in root.rglob("config.json"))
    return {it.relative_to(root).as_posix(): str(it) for it in folders}
