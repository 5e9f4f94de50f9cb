"""Sharing documents out among people, so that each has about as much to read."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

USUAL_OVERLAP = 10  # percent


class Deal(NamedTuple):
    common: set[int]  # the documents that everyone gets
    hands: dict[str, set[int]]  # those that only this person gets


def deal(unread: Mapping[int, int], people: Sequence[str], overlap: int) -> Deal:
    """Deal documents by id. `unread` has the characters left to do in each.

    `overlap` percent of them are drawn for everyone. Of the rest, finished ones go to nobody.
    """
    ids = sorted(unread)
    random.Random(0).shuffle(ids)
    count = math.ceil(len(ids) * overlap / 100)
    hands: dict[str, set[int]] = {person: set() for person in people}
    load = dict.fromkeys(people, 0)
    for id_ in sorted(filter(unread.get, ids[count:]), key=unread.__getitem__, reverse=True):
        person = min(load, key=load.__getitem__)
        hands[person].add(id_)
        load[person] += unread[id_]
    return Deal(set(ids[:count]), hands)
