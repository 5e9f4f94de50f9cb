"""The result of a search for K."""

from typing import NamedTuple

from kinner.core.messages import Message
from kinner.core.scoring.folds import FEWEST_DOCUMENTS


class Trial(NamedTuple):
    k: int
    score: float  # F1 on held-out documents
    noise: float  # the standard error of its difference from K = 0


class Outcome(NamedTuple):
    k: int
    trials: tuple[Trial, ...]
    sentences: int  # held out, over all folds
    too_few_documents: bool = False

    def summary(self) -> Message:
        scores = {trial.k: trial.score for trial in self.trials}
        if self.too_few_documents:
            return Message(
                "Nothing is borrowed until done sentences in {count} documents can show whether "
                "it helps.",
                count=FEWEST_DOCUMENTS,
            )
        if not self.k:
            return Message("Borrowing did not clearly help, so nothing is borrowed.")
        return Message(
            "Borrowing {k} neighbors a sentence raised the held-out score by {gain} points.",
            k=self.k,
            gain=f"{100 * (scores[self.k] - scores[0]):.1f}",
        )
