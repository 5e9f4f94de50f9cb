"""The title, date and source that a file states about itself."""

from datetime import UTC, date, datetime

import docx
import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from kinner.app.files.importing import import_files
from kinner.core.entities.facts import Facts
from kinner.storage.documents.facts import document_facts

DAY = date(2026, 3, 5)
NOON = datetime(2026, 3, 5, 12).astimezone(UTC)


def facts_of(bench, path):
    import_files(bench, [path])
    return list(document_facts(bench.project).of.values())


def word_file(path, **properties):
    document = docx.Document()
    document.add_paragraph("永丰纸业建厂。")
    for name, value in properties.items():
        setattr(document.core_properties, name, value)
    document.save(path)
    return path


@pytest.mark.parametrize(
    "head",
    [
        """<title>建厂_晚报</title><meta property="og:title" content="建厂">
        <meta property="og:site_name" content="晚报">
        <meta property="article:published_time" content="2026-03-05T23:10:00+08:00">""",
        """<meta name="SiteName" content="市政府"><meta name="ArticleTitle" content="建厂">
        <meta name="PubDate" content="2026年3月5日 10:00">
        <meta name="ContentSource" content="晚报">""",
        """<title>\n 建厂 </title><meta name="date" content="soon">
        <meta name="source" content="晚报">
        <script type="application/ld+json">{"datePublished": "2026-03-05"}</script>""",
    ],
)
def test_a_web_page(bench, tmp_path, head):
    page = f"<html><head>{head}</head><body><svg><title>图</title></svg><p>永丰建厂。</p></body>"
    (path := tmp_path / "page.html").write_text(page, "utf-8")
    assert facts_of(bench, path) == [Facts("建厂", DAY, "晚报")]


def test_a_word_file_whose_name_has_the_surer_date(bench, tmp_path):
    path = word_file(tmp_path / "2026-01-09.docx", title="建厂", created=NOON, author="晚报")
    assert facts_of(bench, path) == [Facts("建厂", date(2026, 1, 9), "晚报")]


def test_what_programs_fill_in_is_no_fact(bench, tmp_path):
    path = word_file(tmp_path / "a.docx", title="Microsoft Word - a.doc", author="Administrator")
    assert facts_of(bench, path) == []


def test_a_title_that_files_share_is_none(bench, tmp_path):
    for number, title in enumerate(["晚报", "建厂", "晚报"]):
        page = f"<html><title>{title}</title><p>第{number}篇</p></html>"
        (path := tmp_path / f"{number}.html").write_text(page, "utf-8")
        found = facts_of(bench, path)
    assert [it.title for it in found] == ["", "建厂", ""]


def test_a_pdf(bench, tmp_path):
    writer = pypdf.PdfWriter()
    page, content = writer.add_blank_page(200, 200), DecodedStreamObject()
    font = DictionaryObject({NameObject("/F1"): DictionaryObject()})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): font})
    content.set_data(b"BT /F1 12 Tf 10 100 Td (Boxes to Oslo) Tj ET")
    page.replace_contents(content)
    stated = {"/Title": "建厂", "/Author": "晚报", "/CreationDate": "D:20260305231000+08'00'"}
    writer.add_metadata(stated)
    writer.write(path := tmp_path / "paper.pdf")
    assert facts_of(bench, path) == [Facts("建厂", DAY, "晚报")]


def test_a_file_that_was_saved_again_is_the_same_document(bench, tmp_path):
    import_files(bench, [word_file(tmp_path / "a.docx", created=NOON)])
    again = word_file(tmp_path / "a.docx", created=NOON.replace(month=4), author="晚报")
    assert facts_of(bench, again) == [Facts(day=DAY)]
