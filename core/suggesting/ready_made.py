"""Finding a ready-made token-classification model, and reading which labels it has."""

from pathlib import Path

import msgspec

from kinner.core.formats.tags import parse_tag
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.suggesting.sources import Tagger
from kinner.core.tagging.encoder import downloading, encoder_files

_WEIGHTS = "model.safetensors"  # the other kind is a pickle, which is a program


class _Config(msgspec.Struct):
    architectures: list[str]
    id2label: dict[int, str]


def ready_made(name: str, mirror: str | None, progress: Progress) -> Tagger:
    """The model in a folder, or of a name on the hub, which is downloaded unless it is here."""
    if (folder := Path(name).expanduser()).is_dir():
        if not (folder / _WEIGHTS).is_file():
            raise _not_safetensors(name)
        checksum = encoder_files.EncoderFiles(name, folder).checksum
        return _described(f"{folder.resolve().name} ({checksum[:8]})", folder.resolve())
    files = encoder_files.find(name)
    if not files or files.weights.name != _WEIGHTS:
        if downloading.remote_weights(name, mirror)[0] != _WEIGHTS:
            raise _not_safetensors(name)
        files = downloading.download(name, mirror, progress)
    return _described(name, files.folder)


def _described(name: str, folder: Path) -> Tagger:
    try:
        config = msgspec.json.decode((folder / "config.json").read_bytes(), type=_Config)
        names = [config.id2label[number] for number in range(len(config.id2label))]
    except FileNotFoundError, KeyError, msgspec.DecodeError:
        raise _no_tagger(name) from None
    # A bare PER has no position: it goes on with the entity before it, or else starts one.
    tags = tuple("-".join(parse_tag(it) or ("I", it)).removesuffix("-") for it in names)
    if "O" not in tags or not any("ForTokenClassification" in it for it in config.architectures):
        raise _no_tagger(name)
    if not encoder_files.has_tokenizer(folder):
        raise encoder_files.no_tokenizer(folder)
    return Tagger(name, folder, tags)


def _not_safetensors(name: str) -> UserError:
    return UserError(
        "{name} has no model.safetensors. Weights in other formats can hold programs, so they are "
        "not loaded.",
        name=name,
    )


def _no_tagger(name: str) -> UserError:
    return UserError(
        "{name} is not a model that finds entities. Choose one for token classification whose "
        "config.json names tags such as O and B-PER.",
        name=name,
    )
