"""The fast model: a student without the encoder that imitates a model with one."""

from collections.abc import Sequence
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.channels import tokenized
from kinner.core.tagging.fitting import Mix
from kinner.core.tagging.recipes import STUDENT
from kinner.core.tagging.self_training import SWAPPING, guesses
from kinner.core.tagging.swapping import swap_mentions
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.training import Lesson, train_with
from kinner.core.tagging.vectors import Vectors
from kinner.core.values import Sample

TEACHING = Mix(ratio=10.0)
_FURTHER_EFFORT = 0.35


def teach_student(
    lesson: Lesson, teacher: Tagger, unlabelled: Sequence[str], progress: Progress = SILENT
) -> Tagger:
    """A student of the lesson's sentences and of what `teacher` finds in `unlabelled`."""
    lesson = lesson.with_own()
    progress.update(0, Message("Teaching the fast model"))
    guessed = [*guesses([teacher], unlabelled, progress.part(0, 0.2)), *lesson.borrowed]
    vectors = _vectors(teacher, [*lesson.own, *guessed])
    student = replace(lesson, recipe=STUDENT, encoder=None, general=None)
    guessed += swap_mentions([*lesson.own, *guessed], 2 * len(guessed), lesson.seed)
    return train_with(student, [(guessed, TEACHING)], progress.part(0.2, 1).muted(), vectors)


def teach_further(
    student: Tagger, teacher: Tagger, sentences: Sequence[str], progress: Progress = SILENT
) -> Tagger:
    """`student`, once it has also learned what `teacher` finds in `sentences`."""
    guessed = guesses([teacher], sentences, progress.part(0, 0.7), keep=False)
    if not any(it.spans for it in guessed):
        return student
    lesson = Lesson(teacher.labels, guessed, recipe=STUDENT, effort=_FURTHER_EFFORT, start=student)
    swapped = swap_mentions(guessed, 2 * len(guessed), 0)
    vectors = _vectors(teacher, guessed)
    taught = train_with(lesson, [(swapped, SWAPPING)], progress.part(0.7, 1), vectors)
    # What the user's labels leave open, the teacher's guesses cannot settle.
    return replace(taught, least_confidences=student.least_confidences, relations=student.relations)


def _vectors(teacher: Tagger, samples: Sequence[Sample]) -> Vectors:
    assert teacher.encoder, "a model without an encoder is light already"
    seen = {form for sample in samples for form in tokenized(sample).forms}
    return teacher.encoder.static_vectors(STUDENT.vector_size, sorted(seen))
