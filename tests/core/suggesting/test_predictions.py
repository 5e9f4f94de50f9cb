"""Finding a file's predictions in text that is cut otherwise."""

from kinner.core.suggesting.predictions import Predictions
from kinner.core.values import Document, Span


def record(text, name):
    start = text.find(name)
    return Document(text, (Span(start, start + len(name), "LOC"),) if name else ())


def placed(predictions, *sentences):
    found = zip(sentences, predictions.place(sentences), strict=True)
    return [[text[it.start : it.end] for it in said] for text, said in found]


def test_records_may_be_shorter_or_longer_than_sentences():
    records = [("他说了很多很多的话；", ""), ("后来他就去了北京，", "北京"), ("再去上海。", "上海")]
    longer = record("Then he left for the city of Rome", "Rome")
    predictions = Predictions([*(record(*it) for it in records), longer])
    assert placed(predictions, "".join(text for text, _ in records)) == [["北京", "上海"]]
    assert placed(predictions, "Hello.", "Then he left for", "the city of Rome") == [
        [],
        [],
        ["Rome"],
    ]
    assert predictions.unplaced == 0


def test_what_fits_only_by_chance_or_across_sentences_is_counted():
    predictions = Predictions([record("北京", "北京"), record("He went to New York.", "New York")])
    assert placed(predictions, "北京大学很大。", "He went to New", "York.") == [[], [], []]
    assert predictions.unplaced == 2
