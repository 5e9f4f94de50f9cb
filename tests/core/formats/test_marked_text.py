"""Standoff and inline formats."""

import pytest

from kinner.core.formats.options import BadRecord
from kinner.core.messages import UserError


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("一\r\n二\r\n到常德", 7),
        ("一\r\n二\r\n到常德", 5),
        ("一\n二\n到常德", 7),
        ("\ufeff到常德了", 2),
        ("🚚🚚到常德了吗", 5),
    ],
)
def test_brat_quotes_settle_the_counting(files, text, start):
    pair = files.save("a.txt", text), files.save("a.ann", f"T1\tLOC {start} {start + 2}\t常德\r\n")
    for paths in (pair, pair[::-1], pair[:1], pair[1:], [files.folder]):
        (document,) = files.read(*paths)
        assert document.text == text.removeprefix("\ufeff")
        assert files.quoted([document]) == [("常德", "LOC")]


def test_brat_fragments_and_other_lines(files):
    files.save("a.txt", "New\nYork, North and South Pole")
    lines = "T1\tLOC 0 3;4 8\tNew York\nT2\tLOC 10 15;26 30\tNorth Pole\n"
    lines += "R1\tNear Arg1:T1 Arg2:T2\n#1\tNote T1\tbig\n"
    assert files.entities(lines, "a.ann") == [
        ("New\nYork", "LOC"),
        ("North and South Pole", "LOC"),
    ]
    (document,) = files.load(lines, "a.ann")
    assert document.structure.fragments == {(10, 30, "LOC"): ((10, 15), (26, 30))}
    assert document.structure.relations == ((*document.spans, "Near"),)
    assert not files.report.losses


def test_brat_errors_name_their_cause(files):
    lines = "T1\tLOC 0 4\tOslo\nT2\tLOC 5 8\tRome\n"
    with pytest.raises(UserError, match=r"needs a\.txt"):
        files.load(lines, "a.ann")
    files.save("a.txt", "Oslo and Bern")
    with pytest.raises(BadRecord, match=r"a\.ann, line 2: .*“Rome”.*“and”"):
        files.load(lines, "a.ann")


def test_ccks2017(files):
    files.save("病历-1.txtoriginal.txt", "左膝肿胀三天", "gbk")
    files.save("病历-1.txt", "左膝\t0\t1\t部位\r\n肿胀\t2\t3\t症状\r\n")
    (document,) = files.read(files.folder)
    assert (document.name, document.spans) == ("病历-1", ((0, 2, "部位"), (2, 4, "症状")))


def test_yedda_nests_and_suggests(files):
    (document,) = files.load("[$5] [@[@常德#LOC*]纸厂#ORG*]和[$沪#LOC*]\n", "a.ann")
    assert document.text == "[$5] 常德纸厂和沪"
    assert set(document.spans) == {(5, 7, "LOC"), (5, 9, "ORG")}
    assert document.suggestions == ((10, 11, "LOC", None),)


def test_msra_keeps_neighbouring_names_apart(files):
    (document,) = files.load("请/o 李明/nr 王芳/nr 到/o 常德/ns 1/2/o \r\n")
    assert (document.text, document.done) == ("请李明王芳到常德1/2", True)
    assert files.quoted([document]) == [("李明", "PER"), ("王芳", "PER"), ("常德", "LOC")]


def test_peoples_daily_joins_names_and_groups(files):
    line = "19980203-01-002-003/m  李/nr  小明/nr  王/nr  芳/nr  到/v  [常德/ns  纸厂/n]nt  。/w\n"
    (document,) = files.load(line)
    assert document.text == "李小明王芳到常德纸厂。"
    assert files.quoted([document]) == [("李小明", "PER"), ("王芳", "PER"), ("常德纸厂", "ORG")]


WEBANNO = """#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value


#Text=🚚 a\\_b
1-1\t0-2\t🚚\t_\t*\t*\t
1-2\t3-6\ta\\_b\tNN\t_\t_\t
1-2.1\t3-4\ta\t_\t*\tX\\_Y\t

#Text=Oslo Port
2-1\t8-12\tOslo\t_\t*[1]|*[2]\tORG[1]|LOC[2]\t
2-2\t13-17\tPort\t_\t*[1]\tORG[1]\t
"""


def test_webanno(files):
    (document,) = files.load(WEBANNO)
    assert document.text == "🚚 a_b\n\nOslo Port"
    found = [("🚚", "ENTITY"), ("a", "X_Y"), ("Oslo Port", "ORG"), ("Oslo", "LOC")]
    assert files.quoted([document]) == found
    with pytest.raises(BadRecord, match="line 13"):
        files.load(WEBANNO.replace("13-17", "12-16"))
