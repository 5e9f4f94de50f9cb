import re

import pytest

from kinner.core.formats.options import BadRecord, Loss

BIO = "湘 B-ORG\n江 I-ORG\n厂 I-ORG\n在 O\n沪 B-LOC\n\n去 O\n常 B-LOC\n德 I-LOC\n"
FOUND = [("湘江厂", "ORG"), ("沪", "LOC"), ("常德", "LOC")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(files, encoding, line_end):
    documents = files.read(files.save("a.txt", BIO.replace("\n", line_end), encoding))
    assert [it.text for it in documents] == ["湘江厂在沪", "去常德"]
    assert files.quoted(documents) == FOUND
    assert all(it.done for it in documents) and files.report.says_complete


@pytest.mark.parametrize(
    "content",
    [
        BIO.replace(" ", "\t"),
        BIO.replace(" ", "   ").replace("\n", " \n"),
        BIO.replace(" ", "\t").replace("\n", "\t\n"),
        "\n\n" + BIO.replace("\n\n", "\n \n\n") + "\n\n",
        "My data\nword,tag\n" + BIO.replace(" ", ",").replace("\n\n", "\n,\n"),
        BIO.replace("B-", "B_").replace("I-", "I_"),
        BIO.replace("B-", "b-").replace("I-", "i-"),
        BIO.replace("B-", "I-"),
        BIO.replace("江 I", "江 M").replace("厂 I", "厂 E").replace("沪 B", "沪 S"),
        BIO.replace("厂 I", "厂 L").replace("沪 B", "沪 U"),
        "湘 ORG-B\n江 ORG-I\n厂 ORG-I\n在 O\n沪 LOC-B\n\n去 O\n常 LOC-B\n德 LOC-I",
        re.sub(r"(\S+) (\S+)", r'"\1"\t"\2"', BIO),
        re.sub(r"(\S+) (\S+)", r"\2\t\1", BIO),
        "# exported by a script\n" + BIO,
    ],
)
def test_other_spellings_of_the_same_file(files, content):
    documents = files.load(content)
    assert [it.text for it in documents] == ["湘江厂在沪", "去常德"]
    assert files.quoted(documents) == FOUND


def test_iob1_with_chunks_and_document_marks(files):
    documents = files.load(
        "-DOCSTART- -X- O O\nMia NNP I-NP I-PER\nTom NNP I-NP B-PER\nran VBD I-VP O\n\n"
        "Oslo NNP I-NP I-LOC\n-DOCSTART- -X- O O\n\nRain NN I-NP O\n"
    )
    assert [it.text for it in documents] == ["Mia Tom ran\nOslo", "Rain"]
    assert [it[:3] for it in documents[0].sentences] == [(0, 11, True), (12, 16, True)]
    assert files.quoted(documents) == [("Mia", "PER"), ("Tom", "PER"), ("Oslo", "LOC")]


def test_a_text_comment_holds_the_true_spacing(files):
    rows = "1\tSee\tO\t-\n2\tOslo\tB-LOC\tme\n3\t!\tO\t-\n"
    (document,) = files.load("# newdoc id = d1\n# text = See Oslo!\n" + rows)
    assert (document.name, document.text, document.spans) == ("d1", "See Oslo!", ((4, 8, "LOC"),))


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_hash_quote_and_space_are_tokens(files, separator):
    rows = [("#", "O"), ('"', "O"), (" ", "O"), ("\u3000", "O"), ("沪", "B-LOC"), ("#", "O")]
    (document,) = files.load("\n".join(map(separator.join, rows)))
    assert (document.text, document.spans) == ('#" \u3000沪#', ((4, 5, "LOC"),))


def test_a_table_that_numbers_its_sentences(files):
    table = 'Sentence,Word,POS,Tag\n1,Mia,NNP,B-per\n,",",",",O\n2,Go,VB,O\n,home,NN,O\n'
    assert [it.text for it in files.load(table)] == ["Mia ,", "Go home"]


def test_a_bad_line_is_named_or_its_sentence_skipped(files):
    content = "\n" + (BIO + "\n") * 9000 + "坏 X\n\n" + BIO
    with pytest.raises(BadRecord, match=r"data, line 90002: “X” is not a tag"):
        files.load(content)
    assert len(files.load(content, skip_bad=True)) == 18002
    assert files.report.losses == {Loss.BAD_RECORDS: 1}


def test_a_long_file_without_blank_lines_keeps_every_span(files):
    assert files.entities("常 B-LOC\n德 I-LOC\n。 O\n" * 40_000) == [("常德", "LOC")] * 40_000
