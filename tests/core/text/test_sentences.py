import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinner.core.text.reading import read
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Span


@pytest.mark.parametrize(
    "marked",
    [
        "他说：“明天开工。”|大家都同意了！|真的吗？",
        "厚度为0.35毫米。|售价3.5元。",
        "他读了《谁动了纸箱？》这本书。|很好。",
        "“好！”，他说。|走吧。",
        "第一行\r\n|第二行\n\n|第三行",
        "Dr. Lind paid $3.50 at Acme Inc. on Monday. |She left.",
        'He said "Stop." |Nobody did.',
        "It ships from the U.S. |The price is low.",
        "J. R. Moss wrote to a.b@example.org, e.g. Monday. |Fine?",
        "A line broken to fit\nthe page goes on. |Next.",
        "三天前开始咳嗽,夜间加重.|今晨体温38.5.|建议住院.",
        "诊断：1.肺炎 2.贫血",
        "Ann Lee flew to New York.\n|李明去北京。",
        "The bank in\r\nold Paris. |It shut.",
        "乔治.布什来了。|他带着报告.pdf。",
        "Cells stopped dividing. |p53 rose in E. coli, etc. in a day. |mRNA fell.",
        "नई मिल खुली है। |वहाँ लोग काम करते हैं।",
        "我们用PET瓶。|It works well. |成本低了2.5%。",
    ],
)
def test_text_is_cut_at_the_bars(marked):
    text = marked.replace("|", "")
    assert [text[a:b] for a, b in split_sentences(text)] == [s.strip() for s in marked.split("|")]


CHINESE = (
    "永丰纸业2026年3月在株洲建成了PM12号线，年产量达35.5万吨，比原有的生产线高出将近一倍。"
    "负责人说：“所用的纸浆主要由岳阳的两家供应商按月运送。”运输费用由双方各自承担一半，"
    "下一步将与湘江材料研究所共同开发可以回收的防水涂层。"
)
ENGLISH = (
    "The spring order went to Dr. Ada Brindle of Harrow Vale Paper, which has supplied the bindery "
    "since 2019 and keeps a long-term warehouse north of Leeds. Delivery to West Yorkshire was "
    "promised within 6 weeks of signature. It came by road on the first Monday of April."
)


def sentences(text):
    return [read(text[start:end]) for start, end in split_sentences(text)]


def sliced(text, width):
    return [text[at : at + width] for at in range(0, len(text), width)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "wrap", "widths"),
    [(CHINESE, sliced, range(12, 110)), (ENGLISH, textwrap.wrap, range(30, 130))],
)
def test_wrapped_text_is_split_as_the_unwrapped_is(text, wrap, widths, line_end):
    for width in widths:
        assert sentences(line_end.join(wrap(text, width))) == sentences(text), width


@pytest.mark.parametrize(
    "marked",
    [
        "永丰纸业今年三月在株洲建成了第二条包装纸生产\n线。",
        "年度报告\n|　　永丰纸业今年三月在株洲建成了第二条\n"
        "包装纸生产线，产量比原有的高出近一倍。\n|"
        "　　纸浆主要由岳阳的两家供应商按月运送\n\f到厂。",
        "Spring orders\n|The order for coated board was placed with the firm of\n"
        "Harrow Vale Paper, which has long supplied the bin-\ndery.\n\n|Autumn\n\n|None.",
        "1. The order for coated board was placed with the firm of\n   Harrow Vale Paper\n|"
        "2. The order for thread and glue went to a trader in Leeds\n|3. Nothing else.",
        "• 永丰纸业今年三月在株洲建成了第二条生产线\n|• 青禾印务今年四月在长沙建成了第三条生产线。",
        "永丰纸业股份有限公司\n|青禾印务股份有限公司\n|云杉物流股份有限公司\n|湘江材料研究所",
        "Coated board and grey card bought from the mill\n|"
        "delivered by road to the bindery weekly\n|"
        "Bottles and stoppers bought from Fellside Glass\n|collected on request",
        "永丰纸业\t株洲\t今年三月建成了第二条包装纸生产线\n|青禾印务\t长沙\t已经停产。",
        "物流很快，包装也很好，下次还会再来买\n|味道一般\n|"
        "用了三天，感觉还行，就是瓶子太小了，不太划算\n|"
        "颜色和图片一样，很喜欢\n|还没有用过。\n|给妈妈买的，她说很滋润",
    ],
)
def test_wraps_are_told_from_headings_lists_tables_and_a_sentence_a_line(marked):
    test_text_is_cut_at_the_bars(marked)


def test_no_sentence_ends_inside_a_span():
    assert split_sentences("看了你好！李焕英。好看。", [Span(2, 8, "电影")]) == [(0, 9), (9, 12)]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from("甲a B.。！?”\"'1\r\n…𠮷")))
def test_only_white_space_is_left_out(text):
    ranges = split_sentences(text)
    assert all(left[1] <= right[0] for left, right in pairwise(ranges))
    assert "".join("".join(text[a:b].split()) for a, b in ranges) == "".join(text.split())
