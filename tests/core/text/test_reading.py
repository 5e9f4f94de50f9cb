import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinner.core.text.reading import Reading, literal_characters, read, read_part, without_radicals


@pytest.mark.parametrize(
    ("source", "reading"),
    [
        ("北京\n大学", "北京大学"),
        ("北京 \r\n\u3000\u3000大学", "北京大学"),
        ("West\nYorkshire", "West Yorkshire"),
        ("West \r\n   Yorkshire", "West Yorkshire"),
        ("行XEL\nOX方案，于20\n12年", "行XELOX方案，于2012年"),
        ("他在New\nYork工作", "他在New York工作"),
        ("用了a neural\nnetwork模型", "用了a neural network模型"),
        ("the bin-\ndery in York\xad\nshire", "the bindery in Yorkshire"),
        ("long-\nterm, X-\nlinked, Coca-\nCola, IL-\n2", "long-term, X-linked, Coca-Cola, IL-2"),
        ("pre-\nand post-war -\nthen", "pre- and post-war - then"),
        ("\u2f2d\u2f54镇，\u2ed3沙客\u2f3e", "山水镇，长沙客户"),
        ("Paci\ufb01c\xa0Gas\u200b", "Pacific Gas"),
    ],
)
def test_a_text_reads_as_it_was_before_it_was_laid_out(source, reading):
    assert read(source) == reading


def test_offsets_map_both_ways():
    reading = Reading("在\n北京\r\n大学\n读书")
    assert reading.to_source(1, 5) == (2, 8)
    assert reading.from_source(2, 8) == (1, 5)
    assert read_part("行XEL\nOX方案", 1, 7) == "XELOX"


def test_radicals_are_replaced_one_for_one():
    assert without_radicals("\u2f2d\n\ufb01，") == "山\n\ufb01，"


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text(st.sampled_from("甲abA1 -\r\n\xad\xa0\u2f2d\u200b𠮷")))
def test_each_character_of_a_reading_has_its_own_place_in_the_source(source):
    reading = Reading(source)
    places = [reading.to_source(at, at + 1) for at in range(len(reading.text))]
    assert places == sorted(set(places))
    assert "".join(reading.part(*place) for place in places) == reading.text
    rest = iter(source)
    assert all(character in rest for character in literal_characters(reading.text))
