import pytest
import torch
from torch import nn

from kinner.core.tagging import hardware
from kinner.core.tagging.private_operators import Int8Linear, PackedLinear


def test_a_gpu_that_torch_sees_but_cannot_run_on_is_passed_over(monkeypatch):
    unusable = torch.device("cuda", 99)
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: unusable)
    assert hardware.device.__wrapped__().type == "cpu"


def test_the_trial_step_works_while_tagging_and_draws_no_seeded_number():
    before = torch.get_rng_state()
    with torch.inference_mode():
        assert hardware.can_train_on(torch.device("cpu"))
    assert torch.equal(torch.get_rng_state(), before)


@pytest.mark.skipif(not torch.cpu.get_capabilities().get("avx2"), reason="they are used on x86")
@torch.inference_mode()
def test_torch_still_has_the_private_operators_and_they_multiply():
    torch.manual_seed(0)
    linear, states = nn.Linear(64, 32), torch.randn(3, 5, 64)
    expected, in_int8 = linear(states), Int8Linear(linear)
    torch.testing.assert_close(in_int8(states), expected, atol=0.05, rtol=0)
    torch.testing.assert_close(in_int8(states[:1]), in_int8(states)[:1])
    assert torch.ops.mkldnn._reorder_linear_weight and torch.ops.mkldnn._linear_pointwise
    if torch.cpu.get_capabilities()["avx512_bf16"]:
        product = PackedLinear(linear.bfloat16())(states.bfloat16())
        torch.testing.assert_close(product.float(), expected, atol=0.05, rtol=0)
