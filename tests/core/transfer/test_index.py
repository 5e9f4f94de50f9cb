import pytest

from kinner.core.transfer.index import Index
from kinner.core.transfer.methods import Search
from kinner.core.transfer.neighbors import shared_wording
from kinner.core.values import Sentence


@pytest.mark.parametrize("owners", [("", ""), ("first.kinner", "second.kinner")])
def test_no_project_gets_a_doc2vec_index_made_from_anothers_text(journeys, owners):
    pytest.importorskip("gensim")
    general = [Sentence(n, n, 0, it.text) for n, it in enumerate(journeys(0, 20))]

    def distances(own, owner):
        index = Index(general, Search("doc2vec"), lambda: own, owner=owner)
        return [it.distance for it in index.neighbors(general[:1], 5)[0]]

    first = distances(["患者咳嗽三天。"], owners[0])
    assert distances(["纸箱已经发货。"], owners[1]) != first
    assert distances(["患者咳嗽三天。"], owners[0]) == first


def test_shared_wording_crosses_wraps():
    assert shared_wording("在北\n京读书", "去北京") == [(1, 4)]
