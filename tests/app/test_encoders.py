"""Which encoder a project gets."""

import pytest

from kinner.app.training.encoders import Wanted, encoder_for, wanted_encoder
from kinner.app.training.options import Options
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.languages import CHINESE, ENGLISH, MULTILINGUAL, suited_encoders
from kinner.core.values import Document
from kinner.storage.documents.importing import import_documents

ZH = "永丰纸业昨天宣布，将在株洲建设一座新的工厂。"
EN = "The company said that it would build a new plant in Leeds with local money."
DE = "Die Firma will in Leipzig ein neues Werk bauen, was an der Elbe liegt."
PURE = {
    CHINESE: (
        ZH,
        "患者行PET-CT及MRI检查，CEA 5.2 ng/ml，予FOLFOX方案。",
        "臺北の美食很有名，遊客都很喜歡。",
    ),
    ENGLISH: (EN,),
    MULTILINGUAL: (
        DE,
        "La société a annoncé la construction d'une usine à Lyon.",
        "Het bedrijf wil in Utrecht een nieuwe fabriek bouwen, die in mei klaar is.",
        "Perusahaan itu akan membangun pabrik baru di Bandung.",
        "Компания построит новый завод в Казани.",
        "同社は東京都港区に新工場を建設すると発表した。",
        "회사는 부산에 새 공장을 짓는다고 밝혔다.",
    ),
}


@pytest.mark.parametrize(("name", "text"), [(n, text) for n in PURE for text in PURE[n]])
def test_each_language_gets_an_encoder_that_knows_it(name, text):
    assert suited_encoders([text])[0] == name


@pytest.mark.parametrize("pair", [(ZH, EN), (EN, ZH), (EN, DE)])
def test_a_mix_gets_the_multilingual_encoder_but_a_stray_sentence_does_not(pair):
    main, other = pair
    assert suited_encoders([main] * 60 + [other] * 40)[0] == MULTILINGUAL
    assert suited_encoders([main] * 99 + [other])[0] == suited_encoders([main])[0]


def test_a_later_import_changes_the_choice_and_the_old_encoder_stands_in(bench, tiny_encoder):
    def add(text, count):
        import_documents(bench.project, text, [[Document(f"{n} {text}") for n in range(count)]])

    encoder_files.install(tiny_encoder, CHINESE)
    add(ZH, 1100)
    assert wanted_encoder(bench, Options()) == Wanted(CHINESE, True)
    add(EN, 300)
    assert wanted_encoder(bench, Options()) == Wanted(MULTILINGUAL, False, CHINESE)
    assert encoder_for(bench.project, Options()).files.name == CHINESE
    encoder_files.install(tiny_encoder, MULTILINGUAL)
    assert encoder_for(bench.project, Options()).files.name == MULTILINGUAL
    assert encoder_for(bench.project, Options(encoder=CHINESE)).files.name == CHINESE
