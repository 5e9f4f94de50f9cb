import pytest

from kinner.core.messages import UserError
from kinner.core.text.review_filter import Reason, ReviewFilter, parse_keywords
from kinner.core.values import Document, Span

FILTER = ReviewFilter(5, 12, parse_keywords("电池 屏幕，fit, battery life"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("电池很耐用。", None),
        ("电池耐用！！！！！！", Reason.SHORT),
        ("电池电池电池电池", Reason.SHORT),
        ("屏幕很清楚，可是在太阳底下就不行了", Reason.LONG),
        ("今天天气真不错", Reason.UNRELATED),
        ("The Battery Life is really good", None),
        ("It ＦＩＴＳ my hand very well", None),
        ("They make a profit on this", Reason.UNRELATED),
        ("Extraordinarily disappointing fit", Reason.SHORT),
    ],
)
def test_each_review_gets_its_reason(text, reason):
    assert FILTER.reason(Document(text)) is reason


def test_a_labelled_review_stays():
    assert FILTER.reason(Document("好", (Span(0, 1, "观点"),))) is None


def test_limits_that_nothing_can_meet_are_refused():
    with pytest.raises(UserError, match="above the longest"):
        ReviewFilter(10, 5)
