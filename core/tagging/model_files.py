"""A model as files: JSON that describes it and safetensors weights. Loading runs no code."""

import copyreg
import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec
import orjson
import safetensors.torch
import torch
from safetensors import SafetensorError

from kinner.core.cache import disk_cache
from kinner.core.messages import UserError
from kinner.core.relations.model import RelationModel
from kinner.core.relations.network import PairNetwork
from kinner.core.tagging.channels import Vocabulary, numbered
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.features import Encoder, open_encoder
from kinner.core.tagging.hardware import device
from kinner.core.tagging.nesting import SpanScorer
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import Recipe
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.tagset import tag_count
from kinner.core.text.segmenting import Segmenter

FORMAT = 3  # with the general model; without it 2 if it has a scorer for nested spans, else 1
BEST, FAST = "model", "fast"  # file stems
RELATIONS = ".relations"  # after a stem
ENCODER_FOLDER = "encoder"
_SCORER, _GENERAL = "scorer.", "general."

type _State = dict[str, torch.Tensor]


def to_files(tagger: Tagger, stem: str = BEST) -> dict[str, bytes]:
    """The tagger's two files, and two more if it has a relation model."""
    state = tagger.network.state_dict()
    if tagger.scorer:
        state |= tagger.scorer.state_dict(prefix=_SCORER)
    description: dict[str, object] = {
        "format": 3 if tagger.general else 2 if tagger.scorer else 1,
        "recipe": asdict(tagger.network.recipe),
        "terms": tagger.segmenter.terms if tagger.segmenter else [],
    }
    if tagger.general:
        state |= tagger.general.state_dict(prefix=_GENERAL)
        description["general_recipe"] = asdict(tagger.general.recipe)
    files = _packed(stem, tagger, description, state)
    return files | relation_files(tagger.relations, stem) if tagger.relations else files


def relation_files(model: RelationModel, stem: str = BEST) -> dict[str, bytes]:
    """The files that go beside those of the tagger of this stem."""
    description = {
        "format": 1,
        "types": model.types,
        "undirected": sorted(model.undirected),
        "networks": len(model.networks),
    }
    state = torch.nn.ModuleList(model.networks).state_dict()
    state["allowed"] = torch.from_numpy(model.allowed)
    return _packed(stem + RELATIONS, model, description, state)


def from_files(files: Mapping[str, bytes], stem: str = BEST, folder: Path | None = None) -> Tagger:
    """`folder` is where the model's own copy of its encoder may be."""
    with _unpacked(files, stem, folder) as (description, state, encoder, vocabulary):
        labels = tuple(description["labels"])
        least = tuple(map(float, description.get("least_confidences", ())))
        recipe = Recipe(**description["recipe"])
        segmenter = Segmenter(description["terms"]) if recipe.words else None
        nested, lent = _taken(state, _SCORER), _taken(state, _GENERAL)
        sizes = {name: len(known) for name, known in vocabulary.items()}
        shape = (recipe, sizes, encoder.size if encoder else 0)
        general, hints = None, len(lent.get("emit.bias", ()))
        if lent:
            its_recipe = Recipe(**description["general_recipe"])
            general = _filled(lambda: Network(its_recipe, *shape[1:], hints), lent)
        network = _filled(lambda: Network(*shape, tag_count(labels), hints), state)
        scorer = _filled(lambda: SpanScorer(*shape, len(labels)), nested) if nested else None
    relations = relations_from_files(files, stem, folder)
    return Tagger(
        labels, vocabulary, network, encoder, segmenter, least, scorer, relations, general
    )


def relations_from_files(
    files: Mapping[str, bytes], stem: str = BEST, folder: Path | None = None
) -> RelationModel | None:
    """The relation model beside the tagger of this stem, if there is one."""
    if f"{stem}{RELATIONS}.json" not in files:
        return None
    with _unpacked(files, stem + RELATIONS, folder) as (description, state, encoder, vocabulary):
        labels, types = tuple(description["labels"]), tuple(description["types"])
        least = tuple(map(float, description["least_confidences"]))
        allowed = state.pop("allowed").view(len(labels), len(labels), 2 * len(least) + 1).numpy()
        undirected = frozenset(description["undirected"])
        model = RelationModel(labels, types, undirected, allowed, vocabulary, encoder, (), least)
        count = range(min(description["networks"], len(state)))
        networks = _filled(lambda: torch.nn.ModuleList(model.new_network() for _ in count), state)
    return replace(model, networks=tuple(it for it in networks if isinstance(it, PairNetwork)))


def _packed(
    stem: str, model: Tagger | RelationModel, description: Mapping[str, object], state: _State
) -> dict[str, bytes]:
    weights = safetensors.torch.save({name: it.cpu().contiguous() for name, it in state.items()})
    encoder = model.encoder
    common = {
        "labels": model.labels,
        "encoder": encoder and {"name": encoder.files.name, "checksum": encoder.checksum},
        "weights_checksum": hashlib.sha256(weights).hexdigest(),
        "least_confidences": model.least_confidences,
        "vocabulary": [[name, list(known)] for name, known in model.vocabulary.items()],
    }
    return {f"{stem}.json": orjson.dumps({**description, **common}), f"{stem}.safetensors": weights}


@contextmanager
def _unpacked(
    files: Mapping[str, bytes], stem: str, folder: Path | None
) -> Iterator[tuple[Any, _State, Encoder | None, Vocabulary]]:
    """What `_packed` wrote. Whatever fails while a model is built from it counts as damage."""
    try:
        description = orjson.loads(files[f"{stem}.json"])
        if description["format"] > FORMAT:
            raise UserError("This model comes from a newer Kinner. Update Kinner to use it.")
        weights = files[f"{stem}.safetensors"]
        if hashlib.sha256(weights).hexdigest() != description["weights_checksum"]:
            raise _damaged()
        encoder = description["encoder"] and _encoder(folder, **description["encoder"])
        vocabulary = {name: numbered(values) for name, values in description["vocabulary"]}
        yield description, safetensors.torch.load(weights), encoder, vocabulary
    except (KeyError, TypeError, ValueError, RuntimeError, SafetensorError) as error:
        raise _damaged() from error


def _taken(state: _State, prefix: str) -> _State:
    """Take the weights of one part out of `state`."""
    return {it.removeprefix(prefix): state.pop(it) for it in [*state] if it.startswith(prefix)}


def _filled[Module: torch.nn.Module](
    build: Callable[[], Module], state: Mapping[str, torch.Tensor]
) -> Module:
    # On the meta device no memory is taken for sizes that a damaged description claims.
    with torch.device("meta"):
        module = build()
    module.load_state_dict(state, assign=True)
    return module.to(device()).eval()


def load_model(folder: str | Path, *, fast: bool = False) -> Tagger:
    """Load an exported model; with `fast`, its light student if it has one."""
    folder = Path(folder)
    if not (folder / f"{BEST}.json").is_file():
        raise UserError(
            "{folder} is not an exported model: it has no model.json.", folder=str(folder)
        )
    stem = FAST if fast and (folder / f"{FAST}.json").exists() else BEST
    return from_files({p.name: p.read_bytes() for p in folder.glob(f"{stem}.*")}, stem, folder)


def identity(tagger: Tagger) -> bytes:
    """What tells a model from any other: its descriptions, which hold the weights' checksums."""
    return b"".join(it for name, it in to_files(tagger).items() if name.endswith(".json"))


def cache_model(key: str, tagger: Tagger) -> None:
    """Keep a model that can be trained again in the machine's cache."""
    with disk_cache() as cache:
        cache.write(key, msgspec.msgpack.encode(to_files(tagger)))


def cached_model(key: str) -> Tagger | None:
    """What `cache_model` kept, unless the cache has dropped it."""
    with disk_cache() as cache:
        stored = cache.read(key)
    return from_files(msgspec.msgpack.decode(stored)) if stored else None


def _encoder(folder: Path | None, name: str, checksum: str) -> Encoder:
    if folder and encoder_files.is_encoder(folder / ENCODER_FOLDER):
        bundled = encoder_files.EncoderFiles(name, folder / ENCODER_FOLDER)
        if bundled.checksum == checksum:
            return open_encoder(bundled)
    return open_encoder(encoder_files.find_exactly(name, checksum))


def _pickled(tagger: Tagger) -> tuple[Callable[..., Tagger], tuple[object, ...]]:
    """For `multiprocessing`. The other process opens the encoder from the disk."""
    folder = tagger.encoder.files.folder.absolute().parent if tagger.encoder else None
    return from_files, (to_files(tagger), BEST, folder)


copyreg.pickle(Tagger, _pickled)


def _damaged() -> UserError:
    return UserError("The model is damaged. Retrain, or export it again. No label is affected.")
