import json
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import text

from kinner.storage.database import schema
from kinner.storage.project import Setting, Topic


class Point(NamedTuple):
    size: int
    score: float


@dataclass(frozen=True)
class Choices:
    points: list[Point]
    names: dict[int, str]
    seed: int = 0


CHOICES = Setting("choices", Choices | None, None)


def store(project, value):
    with project.write() as connection:
        statement = text("INSERT OR REPLACE INTO settings VALUES ('choices', :value)")
        connection.execute(statement, {"value": json.dumps(value)})


def test_a_setting_comes_back_with_its_types_and_is_announced(project):
    project.listeners.append((heard := []).append)
    assert project.get(CHOICES) is None
    project.put(CHOICES, value := Choices([Point(5, 0.5)], {1: "人物"}))
    assert project.get(CHOICES) == value
    assert project.get(CHOICES).points[0].score == 0.5
    assert [change.touches(Topic.SETTINGS) for change in heard] == [True]


def test_a_setting_stored_with_other_fields_is_read_and_a_wrong_one_is_the_default(project):
    store(project, {"points": [[5, 1]], "names": {}, "dropped": True})
    assert project.get(CHOICES) == Choices([Point(5, 1.0)], {})
    store(project, ["something", "else"])
    assert project.get(CHOICES) is None


def test_each_table_is_a_topic():
    assert set(schema.metadata.tables) - {schema.revisions.name} <= set(Topic)


def test_commits_reach_the_disk_on_macos_too(project):
    with project.write() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
