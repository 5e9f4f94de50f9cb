from kinner.core.tagging.swapping import swap_mentions
from kinner.core.values import Sample, Span

KNOWN = frozenset({"人名", "地点"})


def test_entities_trade_places_within_their_label_and_keep_their_edges():
    samples = [
        Sample("李明去𠮷林。", (Span(0, 2, "人名"), Span(3, 5, "地点")), KNOWN),
        Sample("在呼和浩特见欧阳修", (Span(1, 5, "地点"), Span(6, 9, "人名")), KNOWN),
        Sample("今天有雨。", (), KNOWN),
    ]
    swapped = swap_mentions(samples, 100, seed=0)
    people, places = ("李明", "欧阳修"), ("𠮷林", "呼和浩特")
    wordings = ("{0}去{1}。", "在{1}见{0}")
    expected = {it.format(who, where) for it in wordings for who in people for where in places}
    assert {sample.text for sample in swapped} == expected
    marked = {(it.text[start:end], label) for it in swapped for start, end, label in it.spans}
    assert marked == {(it, "人名") for it in people} | {(it, "地点") for it in places}


def test_a_copy_of_a_started_sentence_still_leaves_its_other_text_unknown():
    started = Sample("李明去北京。", (Span(0, 2, "人名"),))
    assert swap_mentions([started], 1, seed=0) == [started]
