"""What to label next. Randomly drawn audit sentences are mixed in, to score the model by."""

import heapq
from collections.abc import Collection

from kinner.app.jobs.workbench import Workbench
from kinner.app.suggestions.tagging import suggest
from kinner.core.progress import SILENT, Progress
from kinner.core.review import queue
from kinner.storage.annotations import reviewing
from kinner.storage.documents.loading import labelled_sentences, read_sentences, untouched_ids
from kinner.storage.models.runs import current_run

_COLD_CANDIDATES = 1500
_CANDIDATES_A_PLACE = 3
_FEWEST_CANDIDATES = 100


def next_sentences(
    bench: Workbench, count: int, progress: Progress = SILENT, *, skip: Collection[int] = ()
) -> list[int]:
    """Up to `count` sentences that are not done, in the order in which to label them."""
    project = bench.project
    unsettled, untouched = set(reviewing.open_ids(project)), set(untouched_ids(project))
    done, waiting = reviewing.audits(project)
    # Future audits are kept from the queue: if it took the hard ones, the score would flatter.
    size = min(queue.AUDIT_RESERVE, len(unsettled) // 5)
    reserve = queue.at_random(unsettled & untouched, size)
    audits = [id_ for id_ in (*waiting, *reserve) if id_ not in skip]
    due = min(len(audits), queue.audits_due(count, done))
    chosen = _choose(bench, unsettled.difference(reserve, skip), count - due, progress)
    del audits[count - len(chosen) :]
    progress.check()
    # An audit hides suggestions, so one that was passed over goes back into the reserve.
    passed = untouched.intersection(waiting).difference(audits)
    reviewing.mark_audits(project, set(audits).difference(waiting), passed)
    return queue.mixed(chosen, audits)


def _choose(bench: Workbench, ids: set[int], count: int, progress: Progress) -> list[int]:
    project = bench.project
    labelled = labelled_sentences(project)
    if not current_run(project):
        candidates = read_sentences(project, queue.at_random(ids, _COLD_CANDIDATES))
        return queue.diverse(candidates, labelled, count)
    # The last model to have seen a sentence shortlists it; the current one then ranks the list.
    size = max(_FEWEST_CANDIDATES, _CANDIDATES_A_PLACE * count)
    known = reviewing.worth_for_effort(project, queue.ENTITY_WORTH, queue.SENTENCE_EFFORT)
    shortlist = heapq.nlargest(size, ids.intersection(known), key=known.__getitem__)
    shortlist += queue.at_random(ids.difference(known), size)
    suggest(bench, shortlist, progress)
    return queue.uncertain(read_sentences(project, shortlist), labelled, count)
