"""Text, tables, Office files, folders and ZIPs."""

import datetime
import zipfile

import docx
import openpyxl
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from kinner.core.formats.documents.tables import read_rows
from kinner.core.formats.options import ColumnNeeded, Loss
from kinner.core.formats.reading import read_documents
from kinner.core.formats.sources.long_paths import extended
from kinner.core.messages import UserError
from kinner.core.progress import Cancelled, Progress


@pytest.mark.parametrize(
    "text",
    [
        "  纸箱，\r\n\r\n彩盒。\n",
        "Plan B\n",
        "Yes, it is.\nNo, it is not.\nWell, maybe.\n",
        "[1] A note",
        "{x} and/or y",
        "\tOne.\n\tTwo.\n\tThree.\n",
        "Vitamin C\nType O\n",
        "",
    ],
)
def test_prose_is_one_unchanged_document(files, text):
    (document,) = files.load(text, "notes.txt")
    assert (document.text, document.name, document.done) == (text, "notes", False)


def test_a_document_a_line(files):
    assert [it.text for it in files.load("a\r\n\r\n b\n", lines=True)] == ["a", " b"]
    assert len(files.load("纸" * 1_000_000)) == 1
    assert len(files.load(("x" * 999 + "\n") * 2100)) == 2100


def test_bytes_that_do_not_decode_are_named_by_line(files):
    with pytest.raises(UserError, match="line 301: This is not utf-8"):
        files.load("常德的纸箱。\n".encode() * 300 + b"\xff\n")
    assert files.load(b"plain words\n" * 100_000 + "常德".encode())[0].text.endswith("\n常德")


def test_big5_is_told_from_gbk_and_other_encodings_can_be_named(files):
    text = "臺灣的包裝產業發展很快。"
    assert [files.load(text.encode(it))[0].text for it in ("big5", "gbk")] == [text, text]
    assert files.load("Тула".encode("cp1251"), encoding="cp1251")[0].text == "Тула"


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n7,"Boxes, ""big""\nand small"\n8,Foil\n',
        'Export\n\nid;Text\n7;"Boxes, ""big""\nand small"\n;\n8;Foil\n',
        'id, text\n7, "Boxes, ""big""\nand small"\n8, Foil\n',
        'sep=|\nid|正文\r\n7|"Boxes, ""big""\nand small"\r\n8|Foil',
        '\tid\tremark\t\n\t7\t"Boxes, ""big""\nand small"\t\n\t8\tFoil\t\n',
    ],
)
def test_a_table_as_people_save_it(files, table):
    rows = [(it.text, it.columns) for it in files.load(table, "t.csv")]
    assert rows == [('Boxes, "big"\nand small', {"id": "7"}), ("Foil", {"id": "8"})]


def test_an_unquoted_tsv_keeps_its_quotes(files):
    documents = files.load('id\ttext\n1\t"Go" he said\n2\t"Stay\n')
    assert [it.text for it in documents] == ['"Go" he said', '"Stay']


def test_a_table_without_header_loses_no_row(files):
    assert len(files.load("纸箱到了\n彩盒到了\n", "t.csv")) == 2
    assert len(files.load("1,纸箱到了\n2,彩盒到了\n", "t.csv")) == 2


def test_the_text_column_is_asked_for_unless_evident(files):
    table = "question,reply\nWhere to?,To Oslo\n"
    with pytest.raises(ColumnNeeded) as caught:
        files.load(table, "t.csv")
    assert caught.value.columns == ["question", "reply"]
    (document,) = files.load(table, "t.csv", text_column="reply")
    assert (document.text, document.columns) == ("To Oslo", {"question": "Where to?"})


@pytest.mark.parametrize("row", ['2,"open\n3,c\n', "2,one, two\n"])
def test_a_broken_row_is_named(files, row):
    with pytest.raises(UserError, match="line 3"):
        files.load("id,text\n1,a\n" + row, "t.csv")


def test_xlsx(files):
    book = openpyxl.Workbook()
    for row in (["Report"], [], ["day", "text", "n"], [datetime.date(2024, 5, 6), "纸箱", 3.0]):
        book.active.append(row)
    book.save(path := files.folder / "book")
    (document,) = files.read(path)
    assert (document.text, document.columns) == ("纸箱", {"day": "2024-05-06", "n": "3"})
    assert list(read_rows(path))[-1] == ["2024-05-06", "纸箱", "3"]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("1,3-butadiene\n2,4-D\nPET\n", [["1,3-butadiene"], ["2,4-D"], ["PET"]]),
        ('Acme, Inc.\n"A" Corp\nOslo\n', [["Acme, Inc."], ['"A" Corp'], ["Oslo"]]),
        ("Oslo,LOC\r\n\r\nMia,PER", [["Oslo", "LOC"], ["Mia", "PER"]]),
        ("常德，地点\n纸箱，产品\n", [["常德", "地点"], ["纸箱", "产品"]]),
        ("Acme, Inc.\tORG\n", [["Acme, Inc.", "ORG"]]),
    ],
)
def test_term_lists(files, content, rows):
    assert list(read_rows(files.save("terms.txt", content))) == rows


def test_docx_with_a_table(files):
    written = docx.Document()
    written.add_paragraph("纸箱").add_run("到了")
    written.add_table(1, 1).cell(0, 0).text = "Oslo"
    written.add_paragraph("End")
    written.save(path := files.folder / "letter")
    assert files.read(path)[0].text == "纸箱到了\n\nOslo\n\nEnd"


def test_pdf_with_a_blank_page_or_a_password(files):
    def dictionary(**items):
        return DictionaryObject({NameObject(f"/{key}"): it for key, it in items.items()})

    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(200, 200)
    writer.write(scan := files.folder / "scan")
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
    content = DecodedStreamObject()
    content.set_data(b"BT /F1 12 Tf 10 100 Td (Boxes to Oslo) Tj ET")
    page.replace_contents(content)
    writer.add_blank_page(200, 200)
    writer.write(path := files.folder / "paper")
    assert files.read(path)[0].text == "Boxes to Oslo"
    assert files.report.losses == {Loss.PAGES: 1}
    with pytest.raises(UserError, match="OCR"):
        files.read(scan)
    writer.encrypt("", "owner", algorithm="AES-256")
    writer.write(path)
    assert files.read(path)[0].text == "Boxes to Oslo"
    writer.encrypt("reader", "owner", algorithm="AES-128")
    writer.write(path)
    with pytest.raises(UserError, match="has a password"):
        files.read(path)


def test_docx_keeps_the_text_under_a_phonetic_guide(files):
    runs = [
        "<w:ruby><w:rt><w:r><w:t>chēn</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>郴</w:t></w:r></w:rubyBase></w:ruby>",
        '<w:fldChar w:fldCharType="begin"/>',
        r"<w:instrText>EQ \* jc2 \o\ad(\s\up 9(zhōu),</w:instrText>",
        "<w:instrText>州)</w:instrText>",
        '<w:fldChar w:fldCharType="end"/>',
    ]
    written = docx.Document()
    paragraph = written.add_paragraph("到")._p
    paragraph.extend(parse_xml(f"<w:r {nsdecls('w')}>{it}</w:r>") for it in runs)
    written.save(path := files.folder / "guide")
    assert files.read(path)[0].text == "到郴州"


def test_radicals_become_characters_only_in_unlabelled_text(files):
    assert files.load("⼭⽔，①")[0].text == "山水，①"
    assert files.load([{"text": "⼭⽔", "label": [[0, 2, "X"]]}])[0].text == "⼭⽔"


def test_a_folder_lists_every_skipped_file_and_tells_namesakes_apart(files):
    for number in range(8):
        files.save(f"{number}.png", b"\x89PNG\r\n\x1a\n\0\0\0\r")
    for name in ("may/a.txt", "june/a.txt", "june/b.txt"):
        files.save(name, name)
    assert [it.name for it in files.read(files.folder)] == ["june/a", "b", "may/a"]
    assert len(files.read(files.folder, encoding="utf-8")) == 3
    assert [str(it)[:5] for it in files.report.messages()[1:]] == [f"{n}.png" for n in range(8)]


@pytest.mark.parametrize(
    ("path", "long"),
    [
        (r"C:\a\b.txt", r"\\?\C:\a\b.txt"),
        (r"\\server\share\b.txt", r"\\?\UNC\server\share\b.txt"),
        (r"\\?\C:\a", r"\\?\C:\a"),
    ],
)
def test_the_extended_form_of_a_windows_path(path, long):
    assert extended(path) == long


def test_html(files):
    page = "<!DOCTYPE html><title>T</title><script>x()</script>"
    page += "<p>纸<b>箱</b> &amp;\n box<br>Next<p>End"
    assert files.read(files.save("page", page))[0].text == "纸箱 & box\nNext\n\nEnd"


class GbkName(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits & ~0x800  # as a Chinese Windows does


def test_a_zip_and_a_folder_read_alike(files):
    members = {
        "文章/10.txt": "ten",
        "文章/2.txt": "two",
        "文章/常德.txt": "到常德",
        "文章/常德.ann": "T1\tLOC 1 3\t常德\n",
        "文章/logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\r",
        "文章/.DS_Store": "junk",
        "__MACOSX/文章/._2.txt": "junk",
    }
    with zipfile.ZipFile(packed := files.folder / "all.zip", "w") as archive:
        for name, content in members.items():
            archive.writestr(GbkName(name), content)
            files.save(f"all/{name}", content)
    for path in (packed, files.folder / "all"):
        found = [(it.name, len(it.spans)) for it in files.read(path)]
        assert found == [("2", 0), ("10", 0), ("常德", 1)]
        assert files.report.losses == {Loss.FILES: 1}


def test_a_zip_that_expands_too_far_is_refused(files):
    with zipfile.ZipFile(path := files.folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b"a" * (40 << 20))
    with pytest.raises(UserError, match="would unpack to 40 MB"):
        files.read(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04cut", "damaged"),
        (b"%PDF-1.4 cut", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1", "old Office"),
        (b"SQLite format 3\0", "not a kind"),
    ],
)
def test_unreadable_files(files, content, cause):
    with pytest.raises(UserError, match=cause):
        files.load(content)


@pytest.mark.parametrize("option", ["format", "encoding"])
def test_unknown_options(files, option):
    with pytest.raises(UserError, match=f"no {option} “hex”"):
        files.load("a", **{option: "hex"})


def test_progress_rises_and_cancel_stops_within_a_file(files):
    path, seen = files.save("a", [{"text": "a" * 1000}] * 2000), []
    progress = Progress(lambda fraction, _: seen.append(fraction), lambda: len(seen) > 3)
    with pytest.raises(Cancelled):
        list(read_documents([path], progress=progress))
    assert seen == sorted(seen) and 0 < seen[-1] < 0.5
