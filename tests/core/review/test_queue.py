from kinner.core.review.queue import at_random, diverse, mixed, uncertain
from kinner.core.values import Sentence, Span, Suggestion


def doubted(id_, text, uncertainty):
    guess = (Suggestion(0, 2, "ORG", 0.5),)
    return Sentence(id_, 1, 0, text, suggestions=guess, uncertainty=uncertainty)


def test_before_a_model_each_topic_gets_its_turn_and_labelled_ones_wait():
    topics = ["纸箱厂扩建生产线", "银行下调贷款利率", "医院引进手术设备"]
    pool = [Sentence(10 * t + i, 1, 0, f"{topics[t]}{i}") for t in range(3) for i in range(6)]
    assert {id_ // 10 for id_ in diverse(pool, [], 3)} == {0, 1, 2}
    assert {id_ // 10 for id_ in diverse(pool[2:], pool[:2], 2)} == {1, 2}


def test_uncertainty_is_weighed_by_length():
    pool = [
        doubted(1, "甲厂" + "长" * 80, 3),
        doubted(2, "乙厂扩建", 2),
        doubted(3, "丙厂扩建", 0.8),
    ]
    assert uncertain(pool, [], 3) == [2, 3, 1]


def test_a_doubtful_string_is_not_asked_about_again_and_again():
    pool = [doubted(1, "甲厂扩建", 2), doubted(2, "甲厂停产", 1.9), doubted(3, "乙厂扩建", 1.5)]
    assert uncertain(pool, [], 2) == [1, 3]
    known = Sentence(9, 1, 0, "甲厂", True, (Span(0, 2, "ORG"),))
    assert uncertain(pool, [known], 1) == [3]


def test_copies_of_a_text_come_once():
    assert uncertain([doubted(i, "甲厂扩建", 2) for i in range(3)], [], 3) == [0]


def test_the_random_order_goes_on_where_it_ended():
    first = at_random(range(1000), 10)
    assert first + at_random(set(range(1000)) - set(first), 10) == at_random(range(1000), 20)


def test_audits_are_spread_out():
    assert mixed([1, 2, 3, 4], [8, 9]) == [1, 8, 2, 3, 9, 4]
