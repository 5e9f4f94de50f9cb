"""Tagging sentences with a ready-made token-classification model."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import torch
import transformers

from kinner.core.formats.tags import tagged_spans
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.suggesting.sources import Tagger
from kinner.core.tagging import hardware
from kinner.core.tagging.batching import by_length
from kinner.core.tagging.encoder.features import WINDOW_PIECES, windows_over
from kinner.core.tagging.private_operators import BATCH_PIECES
from kinner.core.text.matching import whole_words
from kinner.core.text.reading import Reading
from kinner.core.values import Suggestion

type _Choice = tuple[int, float]  # a tag's number, and its probability


class _Window(NamedTuple):
    ids: list[int]
    kept: slice  # the pieces that it answers for


class TokenClassifier:
    """Runs none of the model's own code, and reads only safetensors."""

    def __init__(self, model: Tagger) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        safe: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        try:
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(model.folder, **safe)
            loaded: Any = transformers.AutoModelForTokenClassification.from_pretrained(
                model.folder,
                use_safetensors=True,
                dtype=torch.float32,
                output_loading_info=True,
                **safe,
            )
            network, info = loaded
            if missing := info["missing_keys"]:  # they would be left random
                raise ValueError(f"its weights lack {min(missing)}")
            self._encode("")  # a tokenizer that gives no offsets fails here
        except Exception as error:  # whatever a damaged or foreign file makes its readers raise
            raise UserError(
                "The model {name} cannot be loaded: {cause}", name=model.name, cause=str(error)
            ) from error
        self._network, self._tags = network.eval().to(hardware.device()), model.tags
        positions = getattr(network.config, "max_position_embeddings", WINDOW_PIECES)
        self._window = min(WINDOW_PIECES, positions - 4)

    def predict(self, texts: Sequence[str], progress: Progress) -> list[list[Suggestion]]:
        """Each text is read without its wraps, and a long one in windows that overlap."""
        readings = [Reading(text) for text in texts]
        encoded = [self._encode(reading.text) for reading in readings]
        windows = [own for _, own in encoded]
        choices = iter(self._choose([it for own in windows for it in own], progress))
        return [
            list(self._suggestions(reading, offsets, [it for _ in own for it in next(choices)]))
            for reading, (offsets, own) in zip(readings, encoded, strict=True)
        ]

    def _encode(self, text: str) -> tuple[list[tuple[int, int]], list[_Window]]:
        """The places of the text's pieces, and the windows over them."""
        found = self._tokenizer(text, return_offsets_mapping=True, truncation=False, verbose=False)
        ids, inner = found.input_ids, [at for at, it in enumerate(found.sequence_ids()) if it == 0]
        if not inner:
            return [], []
        low, high = inner[0], inner[-1] + 1  # the special pieces around them go around each window
        windows = [
            _Window(
                ids[:low] + ids[low + first : low + end] + ids[high:],
                slice(low + keep_from - first, low + keep_to - first),
            )
            for first, end, keep_from, keep_to in windows_over([1] * len(inner), self._window)
        ]
        return found.offset_mapping[low:high], windows

    @torch.inference_mode()
    def _choose(self, windows: list[_Window], progress: Progress) -> list[list[_Choice]]:
        choices: list[list[_Choice]] = [[] for _ in windows]
        for batch in by_length([len(it.ids) for it in windows], BATCH_PIECES):
            progress.check()
            rows = [torch.tensor(windows[number].ids) for number in batch]
            ids = torch.nn.utils.rnn.pad_sequence(rows, True, self._tokenizer.pad_token_id or 0)
            mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])
            place = hardware.device()
            logits = self._network(input_ids=ids.to(place), attention_mask=mask.to(place)).logits
            sure, tags = (it.tolist() for it in logits.softmax(dim=2).max(dim=2))
            for row, number in enumerate(batch):
                choices[number] = list(zip(tags[row], sure[row], strict=True))[windows[number].kept]
        return choices

    def _suggestions(
        self, reading: Reading, offsets: list[tuple[int, int]], choices: list[_Choice]
    ) -> Iterator[Suggestion]:
        """A word has the tag of its first piece, since such models are trained on that alone."""
        text, starts, ends, chosen = reading.text, list[int](), list[int](), list[_Choice]()
        for (start, end), choice in zip(offsets, choices, strict=True):
            start = end - len(text[start:end].lstrip())
            if ends and (start < ends[-1] or not whole_words(text, start, start)):
                ends[-1] = max(ends[-1], end)
            elif start < end:
                starts.append(start)
                ends.append(end)
                chosen.append(choice)
        numbers = range(len(chosen) + 1)
        tags = [self._tags[tag] for tag, _ in chosen]
        for first, last, label in tagged_spans((numbers, numbers[1:]), tags):
            confidence = fmean(sure for _, sure in chosen[first:last])
            yield Suggestion(*reading.to_source(starts[first], ends[last - 1]), label, confidence)
