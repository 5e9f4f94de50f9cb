"""Which names are proposed as one, among others that only look alike."""

import pytest

from kinner.app.entities.proposing import WORTH_ASKING
from kinner.core.entities.similarity import similar_names

SAME = [
    ("北京大学", "北大"),
    ("交通银行", "交行"),
    ("永丰纸业股份有限公司", "永丰纸业"),
    ("高乐股份", "签了高乐股份"),
    ("Marie Curie", "Curie"),
    ("UN Security Council", "United Nations Security Council"),
    ("First National Bank", "FNB"),
    ("NEW YORK CITY", "NYC"),
    ("Coordinated Universal Time", "Universal Coordinated Time"),
    ("oesophageal tumour", "tumor of the esophageal"),
    ("Second World War", "World War II"),
    ("Crohn's disease", "Crohn disease"),
]
OTHERS = ["清华大学", "永丰纸厂有限公司", "Pierre Curie-Joliot", "World War I", "heart disease"]


def test_each_name_is_asked_about_with_its_alias_first():
    names = [*(name for pair in SAME for name in pair), *OTHERS]
    scores = similar_names(names)
    for first in range(0, 2 * len(SAME), 2):
        own = {pair: score for pair, score in scores.items() if first in pair}
        best = max(own, key=own.get)
        assert (names[best[0]], names[best[1]]) == SAME[first // 2]
        assert own[best] >= WORTH_ASKING


@pytest.mark.parametrize(
    "names", [["cancer", "breast cancer"], ["万科A", "万科B"], ["北京大学", "清华大学"], ["——"], []]
)
def test_names_that_only_share_a_part_are_not_asked_about(names):
    assert max(similar_names(names).values(), default=0) < WORTH_ASKING
