"""The only use of torch's private operators: two linear layers for a frozen encoder on a CPU.

Each is measurably faster than the public way; docs/development.md has the figures.
"""

import warnings

import torch
from torch import Tensor, nn

BATCH_PIECES = 1024


class PackedLinear(nn.Module):
    """In bfloat16. Lays the weights out for oneDNN once, which `nn.Linear` does every call."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight, BATCH_PIECES)
        self._bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        multiply = torch.ops.mkldnn._linear_pointwise
        return multiply(states, self._packed, self._bias, "none", [], "")  # type: ignore[no-any-return]


class Int8Linear(nn.Module):
    """In int8. Scales each token by itself, so the rest of the batch never changes it."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().float()
        scales = weight.abs().amax(dim=1).clamp_min(1e-8).double() / 127
        zeros = torch.zeros(len(weight), dtype=torch.long)
        with warnings.catch_warnings(action="ignore"):  # torch's notice about its int8 tensors
            quantized = torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
        self._packed = torch.ops.quantized.linear_prepack(quantized, None)
        self._bias = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach()
        self._sums = quantized.dequantize().sum(dim=1)

    def forward(self, states: Tensor) -> Tensor:
        low, high = states.amin(-1, keepdim=True), states.amax(-1, keepdim=True)
        width = (high - low).clamp_min(1e-6)
        # Every row spans exactly 0 to 1, so the kernel picks the same scale for any batch.
        product = torch.ops.quantized.linear_dynamic((states - low).div_(width), self._packed, True)
        return product.mul_(width).addcmul_(low, self._sums).add_(self._bias)  # type: ignore[no-any-return]
