from datetime import date

import pytest

from kinner.core.entities.facts import read_date, written_facts


@pytest.mark.parametrize(
    "written",
    [
        *("2026年3月5日", "２０２６年０３月０５日 星期四", "二〇二六年三月五日", "发布于 2026.3.5"),
        *("2026-03-05T23:10:00+08:00", "2026/3/5 9:00", "20260305", "46086", "46086.75"),
        *("March 5th, 2026", "Thu, 05 Mar 2026 10:00:00 GMT", "5-Mar-26", "1772712000000"),
    ],
)
def test_dates_as_people_write_them(written):
    assert read_date(written) == date(2026, 3, 5)


@pytest.mark.parametrize("written", ["", "2026", "2026-02-30", "13/13/2026", "十", "5/3/2026"])
def test_nothing_is_guessed(written):
    assert read_date(written) is None


def test_the_order_matters_only_where_both_fit():
    assert (read_date("5/3/26", True), read_date("5/3/26", False)) == (
        date(2026, 3, 5),
        date(2026, 5, 3),
    )
    assert (
        read_date("25.03.2026", False) == read_date("二〇二六年三月二十五日") == date(2026, 3, 25)
    )


def test_columns_are_known_by_their_titles():
    columns = {
        "出生日期": "1980-01-01",
        "Time": "late",
        "Published at": "2026-03-05",
        "新闻标题": 7,
    }
    assert written_facts("20200101", columns | {"Source": None}) == ("7", "2026-03-05", "")
    assert written_facts("晚报_20260305_1", {}).day == "20260305"
