"""Where tensors live, and the fastest arithmetic for a frozen encoder there."""

import logging
import warnings
from functools import cache

import torch
from torch import nn

from kinner.core.tagging.private_operators import Int8Linear, PackedLinear


@cache
def device() -> torch.device:
    """The machine's GPU if torch can train on it, and otherwise the CPU."""
    with warnings.catch_warnings(action="ignore"):  # about a card that is too old
        gpu = torch.accelerator.current_accelerator(check_available=True)
        return gpu if gpu and can_train_on(gpu) else torch.device("cpu")


def can_train_on(place: torch.device) -> bool:
    """Takes a tiny training step there: torch also sees cards that it has no kernels for."""
    try:
        with torch.inference_mode(False), torch.enable_grad(), torch.random.fork_rng([]):
            lstm = nn.LSTM(4, 4).to(place)
            optimizer = torch.optim.AdamW(lstm.parameters(), fused=True)
            loss = lstm(torch.ones(2, 2, 4, device=place))[0].logsumexp(dim=2).sum()
            loss.backward()
            optimizer.step()
            return bool(lstm(torch.ones(2, 2, 4, device=place))[0].isfinite().all())
    except Exception:  # each backend and driver has its own kinds
        logging.getLogger(__name__).info("torch cannot train on %s", place, exc_info=True)
        return False


@cache
def precision() -> str:
    """The number type in which an encoder multiplies, unless it is an `Int8Bert`."""
    if device().type != "cpu":
        return "float32"
    if torch.cpu.get_capabilities().get("avx512_bf16"):
        return "bfloat16"
    return "int8" if "fbgemm" in torch.backends.quantized.supported_engines else "float32"


@cache
def has_fast_int8() -> bool:
    """Whether a BERT runs as an `Int8Bert`: with VNNI, unless there is bfloat16, which is finer."""
    has = torch.cpu.get_capabilities().get
    return precision() == "int8" and bool(has("avx512_vnni") or has("avx_vnni"))


def arithmetic() -> str:
    """Names all that decides how this machine rounds an encoder's features."""
    return precision() + " vnni" * has_fast_int8()


def accelerated(model: nn.Module) -> nn.Module:
    """The frozen `model` on the device, with linear layers of `precision()`."""
    if precision() == "float32":
        return model.to(device())
    faster: type[nn.Module] = Int8Linear
    if precision() == "bfloat16":
        model, faster = model.bfloat16(), PackedLinear
    for module in list(model.modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear):
                setattr(module, name, faster(child))
    return model
