"""The exported extended set says what a person did, not what training takes for granted."""

from kinner.app.suggestions.dictionary_labelling import label_from_dictionaries
from kinner.app.training.options import Options
from kinner.app.transfer.preview import export_extended
from kinner.core.formats.reading import read_documents
from kinner.core.values import Document, Maker, Span
from kinner.storage.annotations.dictionaries import add_dictionary
from kinner.storage.documents.importing import import_documents

SPOT = Span(2, 4, "景点")


def test_dictionary_labels_are_neither_checked_nor_done(bench, tmp_path):
    documents = [Document("我去天坛", (SPOT,), done=True), Document("他去故宫")]
    import_documents(bench.project, "notes", [documents])
    add_dictionary(bench.project, "spots", {"故宫": "景点"})
    label_from_dictionaries(bench)
    export_extended(bench, Options(), 0, out := tmp_path / "extended.jsonl")
    own, matched = read_documents([out])
    assert (own.spans, own.unchecked, own.sentences[0].done) == ((SPOT,), set(), True)
    assert (matched.unchecked, matched.done, matched.sentences[0].done) == ({SPOT}, False, False)
    assert matched.origins[SPOT] == (Maker.DICTIONARY, "spots")
