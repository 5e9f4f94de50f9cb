import pytest
from openpyxl import Workbook

from kinner.app.suggestions.dictionary_files import read_term_rows
from kinner.core.text.term_lists import labelled_terms, propose_layout

TERMS = {"青禾包装": "机构", "Acme Paper": "机构", "株洲": "地点", "北京": "地点"}
ROWS = [("词", "标签"), *TERMS.items()]


def terms_of(bench, path):
    rows, names = read_term_rows(bench, path), ["机构", "地点"]
    return labelled_terms(rows, propose_layout(rows, names), names)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    ("name", "separator"), [("a.csv", ","), ("a.CSV", ";"), ("a.tsv", "\t"), ("a.txt", "\t")]
)
def test_a_table_gives_the_same_terms_however_it_was_saved(
    bench, tmp_path, name, separator, encoding
):
    text = "\r\n".join(map(separator.join, ROWS)) + "\r\n\r\n"
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert terms_of(bench, tmp_path / name) == TERMS


def test_a_workbook_may_have_a_title_above_its_header(bench, tmp_path):
    book = Workbook()
    for row in (["包装行业词表"], [], *ROWS):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert terms_of(bench, tmp_path / "a.xlsx") == TERMS


def test_a_plain_list_keeps_terms_with_spaces_and_commas_whole(bench, tmp_path):
    terms = [*TERMS, "Smith, Jones and Co", '"Blue" box']
    (tmp_path / "a.txt").write_text("\n".join(terms), "utf-8")
    assert terms_of(bench, tmp_path / "a.txt") == dict.fromkeys(terms, "")
