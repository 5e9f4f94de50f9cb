import pytest

from kinner.core.messages import UserError
from kinner.core.text.term_lists import Layout, labelled_terms, propose_layout, tidy

TYPED = {"瓦楞纸": "材料", "牛皮纸": "材料", "华彩包装": "机构"}
UNTYPED = dict.fromkeys(TYPED, "")


def terms(text, labels=()):
    rows = tidy([line.split("|") for line in text.split("/")])
    return labelled_terms(rows, propose_layout(rows, labels), labels)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("瓦楞纸/牛皮纸//华彩包装/瓦楞纸", UNTYPED),
        ("词条/瓦楞纸/牛皮纸/华彩包装", UNTYPED),
        ("瓦楞纸|120/牛皮纸|7/华彩包装|7", UNTYPED),
        ("瓦楞纸 120/牛皮纸 7/华彩包装 7", UNTYPED),
        ("瓦楞纸|材料/牛皮纸| 材料 /|/华彩包装|机构||", TYPED),
        ("材料|瓦楞纸/材料|牛皮纸/机构|华彩包装", TYPED),
        ("包装词表//序号|TYPE|Term/1|材料|瓦楞纸/2|材料|牛皮纸/3|机构|华彩包装", TYPED),
        ("包装词表/瓦楞纸|材料/牛皮纸|材料/华彩包装|机构", TYPED),
        ("东西|类别/瓦楞纸|材料/牛皮纸|材料/华彩包装|机构", TYPED),
        ("瓦楞纸 材料/牛皮纸 5 材料/华彩包装　机构", TYPED),
        ("New York/Bank of China", {"New York": "", "Bank of China": ""}),
        ("New York LOC/Bank of China ORG", {"New York": "LOC", "Bank of China": "ORG"}),
        ("Paris|LOC/Rome|loc/Acme|", {"Paris": "LOC", "Rome": "LOC", "Acme": ""}),
    ],
)
def test_files_as_people_write_them(text, expected):
    assert terms(text) == expected


def test_the_projects_labels_tell_which_column_is_which():
    assert terms("PER|Ann/LOC|Rome", ["PER", "LOC"]) == {"Ann": "PER", "Rome": "LOC"}
    assert terms("Ann|per/Rome|loc", ["PER", "LOC"]) == {"Ann": "PER", "Rome": "LOC"}


@pytest.mark.parametrize("text", ["", " | /", "term|label", "长" * 501])
def test_what_is_no_term_list_is_refused(text):
    with pytest.raises(UserError):
        terms(text)


def test_a_column_of_definitions_does_not_become_hundreds_of_labels():
    rows = [[f"词{n}", f"第{n}条释义"] for n in range(300)]
    assert propose_layout(rows, ()).label is None
    with pytest.raises(UserError, match="different labels"):
        labelled_terms(rows, Layout(0, 0, 1), ())
