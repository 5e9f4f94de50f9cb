"""The files of corpora and labelling tools, as those tools write them."""

import csv
import io
import json

import pytest

from kinner.core.formats.options import BadRecord, Loss

TEXT = "王芳到常德了。"
FOUND = [("王芳", "PER"), ("常德", "LOC")]
SPANS = [[0, 2, "PER"], [3, 5, "LOC"]]
TAGS = ["B-PER", "I-PER", "O", "B-LOC", "I-LOC", "O", "O"]
PAIR = [TEXT, {"entities": SPANS}]
VALUES = [{"start": a, "end": b, "text": TEXT[a:b], "labels": [it]} for a, b, it in SPANS]
NAMED_ENTITY = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"


def rows(line, tags=TAGS):
    return "".join(line.format(*it) + "\n" for it in zip(TEXT, tags, range(1, 8), strict=True))


def table(*cells):
    csv.writer(out := io.StringIO()).writerows(cells)
    return out.getvalue()


def question(label, first, last):
    places = {"start_position": [first], "end_position": [last]}
    return {
        "context": " ".join(TEXT),
        "entity_label": label,
        "qas_id": "0.1",
        "query": "?",
    } | places


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps([PAIR])),
        ("a.json", json.dumps([PAIR], indent=1)),
        ("a.jsonl", [PAIR]),
        ("a.json", json.dumps({"classes": ["PER", "LOC"], "annotations": [None, PAIR]})),
        ("a.json", [question("PER", 0, 1), question("LOC", 3, 4) | {"span_position": ["3;4"]}]),
        ("a.json", [{"text": TEXT, "label": TAGS}]),
        ("a.json", [{"text": " ".join(TEXT), "labels": " ".join(TAGS)}]),
        (
            "a.json",
            [
                {
                    "text": TEXT,
                    "spo_list": [
                        {
                            "subject": "王芳",
                            "subject_type": "PER",
                            "object": "常德",
                            "object_type": "LOC",
                        }
                    ],
                }
            ],
        ),
        (
            "a.json",
            [
                {
                    "text": TEXT,
                    "spo_list": [
                        {
                            "subject": "王芳",
                            "subject_type": "PER",
                            "object": {"@value": "常德"},
                            "object_type": {"@value": "LOC"},
                        }
                    ],
                }
            ],
        ),
        ("a.tsv", f"text_a\tlabel\n{' '.join(TEXT)}\t{' '.join(TAGS)}\n"),
        ("a.txt", f"{' '.join(TEXT)}\t{' '.join(TAGS)}\n"),
        ("a.txt", f"text_a\tlabel\n{'\x02'.join(TEXT)}\t{'\x02'.join(TAGS)}\n"),
        ("a.tsv", f'# Saved today\n\n"text_a";"label"\n"{" ".join(TEXT)}";"{" ".join(TAGS)}"\n'),
        ("a.txt", f"{' '.join(TEXT)} ||| {' '.join(TAGS)}\n"),
        ("a.csv", table(("text", "tags"), (TEXT, " ".join(TAGS)))),
        ("a.csv", table(("tokens", "ner_tags"), (list(TEXT), TAGS))),
        ("a.csv", table(("id", "text", "entities"), (1, TEXT, list(map(tuple, SPANS))))),
        ("a.csv", table(("annotation_id", "id", "ner", "句子"), (5, 1, json.dumps(VALUES), TEXT))),
        ("a.txt", TEXT + "|||0    1    PER|||3    4    LOC|||\n"),
        ("a.txt", "{{PER:王芳}}到{{LOC:常德}}了。\n"),
        ("a.conll", rows("{0}{2}\t{1}")),
        ("a.conll", rows("{0} {1}", [it.rpartition("-")[2] for it in TAGS])),
        ("a.tsv", rows("1-{2}\t{0}\t{1}")),
        ("a.conll", "# id 7f-01\tdomain=zh\n" + rows("{0} _ _ {1}")),
        ("a.conllu", rows("{2}\t{0}\t_\tX\t_\t_\t0\tdep\t_\tSpaceAfter=No|NER={1}")),
        ("a.conllup", f"# text = {TEXT}\n" + rows("{2}\t{0}\t_\tX\t_\t_\t0\tdep\t_\t_\t{1}")),
    ],
)
def test_one_sentence_in_each_tools_spelling(files, name, content):
    (document,) = files.load(content, name)
    assert (document.text, files.quoted([document])) == (TEXT, FOUND)
    if isinstance(content, str):
        assert files.load(f"```text\n{content}\n```\n", name) == [document]


def test_a_title_above_chip_is_left_out_and_a_text_without_spans_is_not(files):
    record = TEXT + "|||0    1    PER|||\n"
    assert [it.text for it in files.load("门诊记录 2026\n\n" + record)] == [TEXT]
    assert files.report.losses == {"titles": 1}
    assert [it.text for it in files.load("门诊记录||||||\n||||||\n" + record)] == [TEXT]
    assert [it.text for it in files.load("下雨了。\n" + record)] == ["下雨了。", TEXT]
    assert len(files.load("下雨\n" + record + "刮风\n")) == 3


def test_a_table_with_spans_keeps_its_other_rows_and_columns(files):
    content = table(("text", "label", "day"), (TEXT, json.dumps(SPANS), "5"), ("下雨。", "", "6"))
    read = files.load(content, "a.csv")
    assert [(it.done, it.columns) for it in read] == [(True, {"day": "5"}), (False, {"day": "6"})]
    with pytest.raises(BadRecord, match=r"line 4: .*damaged"):
        files.load(content + table(("刮风。", "[[0, 1", "7")), "a.csv")


def test_triples_mark_whole_names_and_leave_the_record_started(files):
    triples = [["PET", "in", "PET film"], ["PET", "in", "foil"]]
    (document,) = files.load([{"text": "PET film, PETG and PET", "spo_list": triples}])
    assert ([it[:2] for it in document.spans], document.done) == ([(0, 8), (19, 22)], False)
    assert files.report.losses == {Loss.RELATIONS: 1, Loss.UNFOUND_NAMES: 1}
    assert [(it.head[:2], it.tail[:2]) for it in document.structure.relations] == [
        ((19, 22), (0, 8))
    ]


def test_pubtator(files):
    content = '7|t|"A" rash.\n7|a|No aspirin.\n7\t0\t8\t A  rash\tDisease\tD1\n'
    content += "7\t13\t20\taspirin\tChemical\n7\tCID\tD2\tD1\n\n8|t|Nothing.\n8|a|\n"
    first, second = files.load(content)
    assert (first.name, first.text, second.spans) == ("7", '"A" rash.\nNo aspirin.', ())
    assert files.quoted([first]) == [('"A" rash', "Disease"), ("aspirin", "Chemical")]
    assert files.report.losses == {Loss.RELATIONS: 1}
    assert first.outside_ids == {(0, 8, "Disease"): "D1"}


def test_conllu_with_contractions_and_empty_nodes(files):
    words = [
        ("1", "Vino", "name=O"),
        ("2-3", "del", "_"),
        ("2", "de", "name=O"),
        ("3", "el", "name=O"),
        ("3.1", "fue", "_"),
        ("4-5", "Perú's", "SpaceAfter=No"),
        ("4", "Perú", "name=B-LOC"),
        ("5", "'s", "name=O"),
        ("6", ".", "name=O"),
    ]
    content = "".join(f"{at}\t{it}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n" for at, it, misc in words)
    (document,) = files.load(content)
    assert (document.text, document.spans) == ("Vino del Perú's.", ((9, 13, "LOC"),))
    (treebank,) = files.load(content.replace("name=", "Gloss="))
    assert (treebank.text, treebank.done) == (document.text, False)


XMI = """<?xml version="1.0" encoding="UTF-8"?>
<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
 xmlns:s="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore"
 xmlns:n="http:///de/tudarmstadt/ukp/dkpro/core/api/ner/type.ecore"
 xmlns:custom="http:///webanno/custom.ecore">
<s:Token xmi:id="2" sofa="1" begin="0" end="2"/>
<custom:Mood xmi:id="3" sofa="1" begin="0" end="2" kind="glad"/>
<n:NamedEntity xmi:id="4" sofa="1" begin="3" end="5" value="LOC"/>
<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="&#128666;&#10;常德"/>
</xmi:XMI>"""
SOFA = {"sofaID": "_InitialView", "sofaString": "🚚\n常德"}
PLACE = {"begin": 3, "end": 5, "value": "LOC"}


@pytest.mark.parametrize(
    "content",
    [
        XMI,
        json.dumps(
            {
                "%TYPES": {},
                "%FEATURE_STRUCTURES": [
                    {"%ID": 1, "%TYPE": "uima.cas.Sofa"} | SOFA,
                    {"%ID": 2, "%TYPE": NAMED_ENTITY, "@sofa": 1} | PLACE,
                ],
            },
            indent=1,
        ),
        json.dumps(
            {
                "_views": {"_InitialView": {"Token": [2], "NamedEntity": [{"sofa": 1} | PLACE]}},
                "_referenced_fss": {"1": SOFA, "2": {"sofa": 1, "end": 2}},
            }
        ),
    ],
)
def test_uima_counts_utf16_units(files, content):
    (document,) = files.load(content)
    assert (document.text, document.spans) == ("🚚\n常德", ((2, 4, "LOC"),))


def test_custom_layers_count_only_without_named_entities(files):
    assert files.entities(XMI.replace("n:NamedEntity", "s:Token")) == [("🚚", "glad")]
    header = (
        f"#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Mood|kind\n#T_SP={NAMED_ENTITY}|value\n"
    )
    content = header + "\n#Text=a\\_b Oslo\n1-1\t0-4\ta\\\\\\_b\tglad\t_\n1-2\t5-9\tOslo\t_\tLOC\n"
    assert files.entities(content) == [("Oslo", "LOC")]
    assert files.entities(content.replace("LOC", "_")) == [("a\\_b", "glad")]


def test_the_halves_of_an_emoji_put_no_spaces_in_the_text(files):
    (document,) = files.load("o\tO\nk\tO\n" + "\ufffd\ufffd\ufffd\tO\n" * 2 + "沪\tB-LOC\n")
    assert (document.text, document.spans) == ("ok\ufffd\ufffd沪", ((4, 5, "LOC"),))


def test_a_yedda_mark_may_run_over_line_ends(files):
    read = files.load("[$5] 元\n由[@常德\n\n纸厂#ORG*]和[@沪\n上#LOC*]\n到[@湘#LOC*]\n", "a.ann")
    assert [it.text for it in read] == ["[$5] 元", "由常德\n\n纸厂和沪\n上", "到湘"]
    assert [it for it, _ in files.quoted(read)] == ["常德\n\n纸厂", "沪\n上", "湘"]


def test_a_brat_quote_may_run_on_or_differ_in_its_marks(files):
    files.save("a.txt", "Acme\nResearch（沪）")
    lines = "T1\tORG 0 13\tAcme\nResearch\nT2\tLOC 13 16\t(沪)\n"
    assert files.entities(lines, "a.ann") == [("Acme\nResearch", "ORG"), ("（沪）", "LOC")]


def test_a_task_with_only_an_address_is_refused(files):
    result = [{"value": {"start": 0, "end": 4, "labels": ["ORG"]}}]
    with pytest.raises(BadRecord, match=r"/data/upload/1/note\.txt"):
        files.load(
            [{"data": {"text": "/data/upload/1/note.txt"}, "annotations": [{"result": result}]}]
        )


def test_xmi_in_xml_1_1_may_hold_control_characters(files):
    (document,) = files.load(XMI.replace('"1.0"', '"1.1"').replace("&#10;", "&#12;"))
    assert (document.text, document.spans) == ("🚚\f常德", ((2, 4, "LOC"),))


def test_the_first_labelled_row_may_come_late(files):
    content = table(("text", "ner"), *[("下雨。", "")] * 300, (TEXT, json.dumps(VALUES)))
    assert files.entities(content, "a.csv") == FOUND


def test_label_studios_csv_has_a_row_for_each_annotator(files):
    header = ("text", "label", "id", "annotation_id", "annotator")
    (document,) = files.load(
        table(header, (TEXT, "", 1, 1, 1), (TEXT, json.dumps(VALUES), 1, 2, 2)), "a.csv"
    )
    assert (document.spans, len(document.suggestions), document.done) == ((), 2, False)


def test_inceptions_identifiers_are_the_entities_ids(files):
    content = f"#FORMAT=WebAnno TSV 3.3\n#T_SP={NAMED_ENTITY}|identifier|value\n\n#Text=Oslo Port\n"
    content += "1-1\t0-4\tOslo\t*[1]|Q\\_5[2]\tORG[1]|LOC[2]\n1-2\t5-9\tPort\t*[1]\tORG[1]\n"
    assert files.load(content)[0].outside_ids == {(0, 4, "LOC"): "Q_5"}
    linked = XMI.replace('value="LOC"', 'value="LOC" identifier="Q5"')
    assert files.load(linked)[0].outside_ids == {(2, 4, "LOC"): "Q5"}
