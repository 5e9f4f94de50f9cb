from kinner.gui.canvas.positions import unwrapped


def test_an_apostrophe_in_a_latin_word_is_narrow_and_a_chinese_quote_stays():
    assert unwrapped("患Parkinson’s病，称‘PD’。") == "患Parkinson's病，称‘PD’。"
