"""A frozen BERT that multiplies in int8, at scales that are fixed when it is loaded.

Fixed scales need no pass over the states to find them, let one kernel do a product, its GELU and
the rounding, and round a token alike whatever else is in its batch.
Shapes: B windows, T pieces, H hidden size.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from kinner.core.tagging.private_operators import ByteProduct

# With random pieces, these show which values each layer takes. A change alters the features.
_SAMPLES = (
    "2026年3月5日，永丰纸业股份有限公司（下称“永丰”）宣布在湖南省株洲市投资1.2亿元建厂。",
    "患者3天前无明显诱因出现上腹疼痛，CT示：胃窦壁增厚；予奥美拉唑20mg口服后好转。",
    "这个真的很好用！物流也快，就是包装有点差，你们觉得呢?",
    'On 5 March, Dr. Anna Weber (Berlin) said: "The U.S. market grew by 4.5%, and it will again."',
    "Mutations of the BRCA1 gene were found in 12 of these patients; none had been treated.",
)
_RANDOM_ROWS, _PIECES = 4, 48
_MARGIN = 1.3  # other text reaches further from the mean than the samples do
_EVENING = 0.6  # the share of a channel's width that its weights take over, as in SmoothQuant
_LEAST_GELU, _MOST_GELU = -0.17, 16.0  # rarer peaks are cut, so that small values stay apart
_MOST_ERROR = 0.15  # of the last states on the samples, relative to their length


class _Scale(NamedTuple):
    """For each channel, the byte b stands for `zero + b * step`."""

    zero: Tensor
    step: Tensor

    @classmethod
    def around(cls, seen: Tensor) -> Self:
        mean = seen.mean(dim=0)
        low, high = (mean + (it - mean) * _MARGIN for it in seen.aminmax(dim=0))
        half = ((high - low) / 2).clamp_min(1e-3)
        step = half**_EVENING * half.max() ** (1 - _EVENING) / 127
        return cls((low + high) / 2 - 128 * step, step)


class _Linear:
    """Some linear layers of one input, side by side."""

    def __init__(self, layers: Sequence[Any], seen: Tensor, scale: _Scale | None = None) -> None:
        zero, step = scale or _Scale.around(seen)
        self._factor, self._offset = 1 / step, 0.5 - zero / step  # the cast then rounds
        weight, mean = torch.cat([it.weight for it in layers]), seen.mean(dim=0)
        at_mean = torch.cat([it(mean) for it in layers])
        scaled = weight * step
        steps = scaled.abs().amax(dim=1).clamp_min(1e-12) / 127
        rounded = scaled.div_(steps[:, None]).round_()
        # The bias makes up for the rounded weights: the mean input gives the exact output.
        bias = at_mean - steps * (rounded @ ((mean - zero) / step))
        self.of_bytes = ByteProduct(rounded.to(torch.int8), steps, bias)

    def rounded(self, states: Tensor) -> Tensor:
        return torch.addcmul(self._offset, states, self._factor).clamp_(0, 255).to(torch.uint8)

    def __call__(self, states: Tensor) -> Tensor:
        return self.of_bytes(self.rounded(states))


class _Layer:
    def __init__(self, layer: Any, seen: dict[nn.Module, Tensor]) -> None:
        attention, mix = layer.attention.self, layer.attention.output.dense
        widen, narrow = layer.intermediate.dense, layer.output.dense
        self._heads: int = attention.num_attention_heads
        self._norms = layer.attention.output.LayerNorm, layer.output.LayerNorm
        ask = (attention.query, attention.key, attention.value)
        self._ask = _Linear(ask, seen[attention.query])
        self._mix, self._widen = _Linear([mix], seen[mix]), _Linear([widen], seen[widen])
        highest = min(_MARGIN * float(seen[narrow].abs().max()), _MOST_GELU)
        self._step = (highest - _LEAST_GELU) / 254
        self._zero = round(-_LEAST_GELU / self._step)
        scale = _Scale(torch.tensor(-self._zero * self._step), torch.tensor(self._step))
        self._narrow = _Linear([narrow], seen[narrow], scale)

    def __call__(self, states: Tensor, mask: Tensor) -> Tensor:
        asked = torch.unflatten(self._ask(states), 2, (3, self._heads, -1))
        query, key, value = asked.permute(2, 0, 3, 1, 4)
        heard = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        states = self._norms[0](self._mix(heard.transpose(1, 2).flatten(2)).add_(states))
        wide = self._widen.of_bytes.gelu(self._widen.rounded(states), self._step, self._zero)
        return self._norms[1](self._narrow.of_bytes(wide).add_(states))  # type: ignore[no-any-return]


class Int8Bert:
    """Keeps nothing of the float32 model but its embeddings and norms."""

    def __init__(self, model: Any, seen: dict[nn.Module, Tensor]) -> None:
        self._embed = model.embeddings
        self._layers = [_Layer(layer, seen) for layer in model.encoder.layer]

    def __call__(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        """The states [B, T, H] of the embeddings and after each layer."""
        states = [self._embed(input_ids=ids)]
        for layer in self._layers:
            states.append(layer(states[-1], mask))
        return states


@torch.inference_mode()
def in_int8(model: Any, tokenizer: Any) -> Int8Bert | None:
    """None if the model is no plain BERT, or if int8 would change its states too much."""
    config = model.config
    if config.model_type != "bert" or config.hidden_act != "gelu" or config.is_decoder:
        return None
    ids, mask = _samples(tokenizer, config)
    seen: dict[nn.Module, Tensor] = {}
    hooks = [
        it.register_forward_pre_hook(lambda linear, given: seen.update({linear: given[0][mask]}))
        for it in model.encoder.modules()
        if isinstance(it, nn.Linear)
    ]
    exact = model(input_ids=ids, attention_mask=mask).last_hidden_state
    for hook in hooks:
        hook.remove()
    bert, real = Int8Bert(model, seen), slice(len(_SAMPLES))
    error = (bert(ids[real], mask[real])[-1] - exact[real])[mask[real]].norm()
    return bert if error <= _MOST_ERROR * exact[real][mask[real]].norm() else None


def _samples(tokenizer: Any, config: Any) -> tuple[Tensor, Tensor]:
    """Ids and their mask [B, T]: the sentences, then rows of random pieces."""
    pieces, chance = min(_PIECES, config.max_position_embeddings), torch.Generator().manual_seed(0)
    drawn = torch.randint(config.vocab_size, (_RANDOM_ROWS, pieces), generator=chance).tolist()
    written = tokenizer(list(_SAMPLES), add_special_tokens=False)["input_ids"]
    rows = [
        torch.tensor([tokenizer.cls_token_id, *it[: pieces - 2], tokenizer.sep_token_id])
        for it in (*written, *drawn)
    ]
    ids = nn.utils.rnn.pad_sequence(rows, True, tokenizer.pad_token_id)
    return ids, torch.arange(pieces) < torch.tensor([[len(row)] for row in rows])
