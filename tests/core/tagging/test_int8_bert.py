import pytest
import torch
import transformers

from kinner.core.tagging.encoder.int8_bert import in_int8

_HAS = torch.cpu.get_capabilities().get
pytestmark = pytest.mark.skipif(not (_HAS("avx512_vnni") or _HAS("avx_vnni")), reason="needs VNNI")


@pytest.fixture
def tokenizer(tiny_encoder):
    return transformers.AutoTokenizer.from_pretrained(tiny_encoder)


@pytest.fixture
def model(tiny_encoder):
    """With weights so large that every layer matters."""
    torch.manual_seed(0)
    config = transformers.AutoConfig.from_pretrained(tiny_encoder, initializer_range=0.15)
    model = transformers.BertModel(config).eval().requires_grad_(False)
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            parameter.normal_(0, 0.3)
    return model


@torch.inference_mode()
def test_its_states_are_near_the_exact_ones_and_do_not_depend_on_the_batch(model, tokenizer):
    read = tokenizer(["李明去北京", "王芳从上海回来了" * 3], padding=True, return_tensors="pt")
    ids, mask = read["input_ids"], read["attention_mask"].bool()
    exact = model(ids, attention_mask=mask, output_hidden_states=True).hidden_states
    bert = in_int8(model, tokenizer)
    for found, wanted in zip(bert(ids, mask), exact, strict=True):
        assert (found - wanted)[mask].norm() < 0.06 * wanted[mask].norm()
    short = int(mask[0].sum())
    alone = bert(ids[:1, :short], mask[:1, :short])[-1]
    torch.testing.assert_close(alone, bert(ids, mask)[-1][:1, :short], atol=0.02, rtol=0)


def test_an_encoder_with_values_that_a_byte_cannot_hold_is_left_alone(model, tokenizer):
    for layer in model.encoder.layer:
        layer.intermediate.dense.weight[:8] *= 200
    assert in_int8(model, tokenizer) is None


def test_another_activation_is_left_alone(model, tokenizer):
    model.config.hidden_act = "relu"
    assert in_int8(model, tokenizer) is None
