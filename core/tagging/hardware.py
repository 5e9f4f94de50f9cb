"""Where tensors live, and the fastest arithmetic for a frozen encoder there."""

from functools import cache

import torch
from torch import Tensor, nn


@cache
def device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


@cache
def precision() -> str:
    if device().type != "cpu":
        return "float32"
    if torch.cpu._is_avx512_bf16_supported():
        return "bfloat16"
    return "int8" if "fbgemm" in torch.backends.quantized.supported_engines else "float32"


def accelerated(model: nn.Module) -> nn.Module:
    if precision() != "int8":
        return model.to(device(), getattr(torch, precision()))
    for module in list(model.modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear):
                setattr(module, name, _Int8Linear(child))
    return model


class _Int8Linear(nn.Module):
    """Scales each token by itself, so its features never depend on the rest of the batch."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().float()
        scales = weight.abs().amax(dim=1).clamp_min(1e-8).double() / 127
        zeros = torch.zeros(len(weight), dtype=torch.long)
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
