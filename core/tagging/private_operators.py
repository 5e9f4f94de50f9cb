"""The only use of torch's private operators: three linear layers for a frozen encoder on a CPU.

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


class ByteProduct:
    """Bytes times int8 weights, for processors with VNNI. The caller has chosen the scales.

    The input is unsigned: for a signed one, oneDNN takes a kernel that is 1,000 times slower.
    """

    def __init__(self, weight: Tensor, steps: Tensor, bias: Tensor) -> None:
        packed = torch.ops.onednn.qlinear_prepack(weight, [BATCH_PIECES, weight.shape[1]])
        self._layer = (1.0, 0, packed, steps, torch.zeros(len(weight), dtype=torch.long), bias)

    def __call__(self, states: Tensor) -> Tensor:
        return self._multiply(states, 1.0, 0, torch.float32, "none", [], "")

    def gelu(self, states: Tensor, step: float, zero: int) -> Tensor:
        """The product's GELU, again as bytes: b stands for `(b - zero) * step`."""
        return self._multiply(states, step, zero, None, "gelu", [], "none")

    def _multiply(self, states: Tensor, *output: object) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(states, *self._layer, *output)  # type: ignore[no-any-return]
