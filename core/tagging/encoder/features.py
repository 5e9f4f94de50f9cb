"""Frozen features from a pretrained encoder: one vector a token, cached on disk by text."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import orjson
import torch
from numpy.typing import NDArray
from torch import Tensor

from kinner.core.cache import disk_cache
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging import hardware
from kinner.core.tagging.batching import by_length
from kinner.core.tagging.encoder.encoder_files import EncoderFiles, has_tokenizer, no_tokenizer
from kinner.core.tagging.encoder.int8_bert import in_int8
from kinner.core.tagging.private_operators import BATCH_PIECES
from kinner.core.tagging.vectors import Vectors, standardized

Features = NDArray[np.float16]  # [tokens, size]
WINDOW_PIECES = 256
_PIECES_A_TOKEN = 8
_LAYERS_AVERAGED = 3
# bert-base-chinese has no entry for these.
_STAND_INS = str.maketrans("“”‘’—…", "\"\"''-.")


class _Model(NamedTuple):
    table: Tensor  # of the pieces, out of context
    states: Callable[[Tensor, Tensor], list[Tensor]]  # of each layer, from ids and their mask


@lru_cache(maxsize=1)
def open_encoder(files: EncoderFiles) -> Encoder:
    """The encoder of `files`. The last one stays loaded."""
    return Encoder(files)


class Encoder:
    """Turns words into features. The weights are loaded only when a text is not in the cache."""

    def __init__(self, files: EncoderFiles) -> None:
        self.files = files
        self.checksum = files.checksum
        self._identity = files.whole_checksum
        config = orjson.loads((files.folder / "config.json").read_bytes())
        self.size: int = config.get("hidden_size") or config["dim"]
        self._window = min(WINDOW_PIECES, config.get("max_position_embeddings", 512) - 4)
        self._pieces: dict[str, list[int]] = {}
        self._held: dict[str, bytes] | None = None

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Meanwhile, features stay in memory, so that a second model need not encode again."""
        outer = self._held
        self._held = {} if outer is None else outer
        try:
            yield
        finally:
            self._held = outer

    def features(
        self, sentences: Sequence[Sequence[str]], progress: Progress = SILENT, *, keep: bool = True
    ) -> list[Features]:
        """Features for each sentence's words. With `keep=False` new ones are not cached."""
        with disk_cache() as cache:
            keys = [self._key(words) for words in sentences]
            held = {} if self._held is None else self._held
            found = {key: held.get(key) or cache.read(key) for key in keys}
            missing = {
                key: words for key, words in zip(keys, sentences, strict=True) if not found[key]
            }
            pending = list(missing)
            for index, features in self._encode(list(missing.values()), progress):
                found[pending[index]] = held[pending[index]] = content = features.tobytes()
                if keep:
                    cache.write(pending[index], content)
        return [np.frombuffer(found[key] or b"", np.float16).reshape(-1, self.size) for key in keys]

    def static_vectors(self, size: int, words: Sequence[str]) -> Vectors:
        """The encoder's table of words out of context, reduced to `size` dimensions."""
        listed = (piece for piece in self._tokenizer.get_vocab() if len(piece) == 1)
        words = sorted({*words, *listed})
        table = self._model.table.float().cpu()
        rows = torch.stack([table[pieces].mean(dim=0) for pieces in self._split(words)])
        rows = torch.nn.functional.normalize(rows - rows.mean(dim=0))
        axes = torch.linalg.eigh(rows.T @ rows).eigenvectors[:, -size:]
        reduced = torch.nn.functional.pad(rows @ axes, (0, size - axes.shape[1]))
        return words, standardized(reduced.numpy())

    def _key(self, words: Sequence[str]) -> str:
        described = orjson.dumps([self._identity, hardware.arithmetic(), words])
        return hashlib.blake2b(described, digest_size=16).hexdigest()

    def _encode(
        self, sentences: list[Sequence[str]], progress: Progress
    ) -> Iterator[tuple[int, Features]]:
        """Yields each sentence's index and features as soon as all its windows are through."""
        if not sentences:
            return
        progress.update(0, Message("Reading {count} sentences", count=len(sentences)))
        pieces = [self._split(words) for words in sentences]
        windows = [
            (index, *window)
            for index, split in enumerate(pieces)
            for window in windows_over([len(word) for word in split], self._window)
        ]
        results = [np.empty((len(words), self.size), np.float16) for words in sentences]
        lacking = [len(words) for words in sentences]
        inputs = [pieces[index][first:end] for index, first, end, _, _ in windows]
        batches = by_length([sum(map(len, words)) + 2 for words in inputs], BATCH_PIECES)
        for done, batch in enumerate(batches):
            progress.update(done / len(batches))
            for number, states in zip(batch, self._run([inputs[n] for n in batch]), strict=True):
                index, first, _, keep_from, keep_to = windows[number]
                results[index][keep_from:keep_to] = states[keep_from - first : keep_to - first]
                lacking[index] -= keep_to - keep_from
                if not lacking[index]:
                    yield index, results[index]

    @torch.inference_mode()
    def _run(self, windows: list[list[list[int]]]) -> list[NDArray[np.float32]]:
        """Each word's vector: its pieces' mean, over the last layers that are kept."""
        tokenizer = self._tokenizer
        rows = [
            torch.tensor(
                [tokenizer.cls_token_id, *chain.from_iterable(words), tokenizer.sep_token_id]
            )
            for words in windows
        ]
        ids = torch.nn.utils.rnn.pad_sequence(rows, True, tokenizer.pad_token_id)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])
        layers = self._model.states(ids.to(hardware.device()), mask.to(hardware.device()))
        states = torch.stack(layers[-_LAYERS_AVERAGED:]).float().mean(dim=0).cpu().numpy()
        vectors = []
        for row, words in zip(states, windows, strict=True):
            counts = np.array([len(word) for word in words])
            inside = row[1 : 1 + counts.sum()]
            if len(inside) > len(words):
                inside = np.add.reduceat(inside, counts.cumsum() - counts) / counts[:, None]
            vectors.append(inside)
        return vectors

    def _split(self, words: Sequence[str]) -> list[list[int]]:
        if len(self._pieces) > 1 << 18:
            self._pieces.clear()
        unknown = self._tokenizer.unk_token_id
        for word in set(words).difference(self._pieces):
            plain = unicodedata.normalize("NFKC", word.translate(_STAND_INS)).lower()
            for spelling in (word, plain):
                pieces = self._tokenizer.encode(" " + spelling[:100], add_special_tokens=False)
                if unknown not in pieces:
                    break
            self._pieces[word] = pieces[:_PIECES_A_TOKEN] or [unknown]
        return [self._pieces[word] for word in words]

    @cached_property
    def _tokenizer(self) -> Any:
        tokenizer, folder = self._load("AutoTokenizer"), self.files.folder
        if _is_blank(tokenizer) and (folder / "vocab.txt").exists():
            # Chinese ALBERTs and RoBERTas come with BERT's tokenizer, and do not say so.
            tokenizer = self._load("BertTokenizer")
        # A folder with no such files is never trained on, but an older model may rest on one.
        if _is_blank(tokenizer) and has_tokenizer(folder):
            raise no_tokenizer(folder)
        return tokenizer

    @cached_property
    def _model(self) -> _Model:
        # The top third of an encoder serves its pretraining task and only blurs names.
        config = self._load("AutoConfig")
        config.num_hidden_layers = max(1, round(config.num_hidden_layers * 2 / 3))
        model = self._load(
            "AutoModel",
            config=config,
            dtype=torch.float32,
            use_safetensors=self.files.weights.suffix == ".safetensors",
            weights_only=True,  # a .bin is a pickle: take its tensors, and run nothing of it
        )
        table = model.eval().requires_grad_(False).get_input_embeddings().weight
        if hardware.has_fast_int8() and (bert := in_int8(model, self._tokenizer)):
            return _Model(table, bert)
        model = hardware.accelerated(model)

        def states(ids: Tensor, mask: Tensor) -> list[Tensor]:
            return list(model(ids, attention_mask=mask, output_hidden_states=True).hidden_states)

        return _Model(table, states)

    def _load(self, kind: str, **options: Any) -> Any:
        import transformers  # takes seconds, which a retrain from the cache does not pay

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return getattr(transformers, kind).from_pretrained(
                self.files.folder, local_files_only=True, trust_remote_code=False, **options
            )
        except Exception as error:  # whatever a damaged or foreign file makes its readers raise
            raise UserError(
                "The encoder in {folder} cannot be loaded: {cause}",
                folder=str(self.files.folder),
                cause=str(error),
            ) from error


def _is_blank(tokenizer: Any) -> bool:
    return len(tokenizer) <= 2 * len(tokenizer.all_special_tokens)


def windows_over(sizes: Sequence[int], limit: int) -> Iterator[tuple[int, int, int, int]]:
    """Overlapping windows of at most `limit` pieces: (first, end, keep from, keep to) in words.

    Each word is kept from one window, in which it has context on both sides.
    """
    totals = np.concatenate([[0], np.cumsum(sizes)])
    margin, kept = limit // 8, 0
    while kept < len(sizes):
        first = int(np.searchsorted(totals, totals[kept] - margin))
        end = int(np.searchsorted(totals, totals[first] + limit, "right")) - 1
        safe = int(np.searchsorted(totals, totals[end] - margin))
        keep_to = end if end == len(sizes) else max(safe, kept + 1)
        yield first, end, kept, keep_to
        kept = keep_to
