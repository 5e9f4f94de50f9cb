"""Where tensors live, and the fastest arithmetic for a frozen encoder there."""

from functools import cache

import torch
from torch import Tensor, nn

BATCH_PIECES = 1024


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
    if precision() == "float32":
        return model.to(device())
    faster: type[nn.Module] = _Int8Linear
    if precision() == "bfloat16":
        model, faster = model.bfloat16(), _PackedLinear
    for module in list(model.modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear):
                setattr(module, name, faster(child))
    return model


class _PackedLinear(nn.Module):
    """Lays the weights out for oneDNN once, which `nn.Linear` does on every call."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight, BATCH_PIECES)
        self._bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        multiply = torch.ops.mkldnn._linear_pointwise
        return multiply(states, self._packed, self._bias, "none", [], "")  # type: ignore[no-any-return]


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
