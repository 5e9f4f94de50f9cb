"""What training takes from a general corpus, and the trials that chose it."""

from typing import NamedTuple

from kinner.core.messages import Message
from kinner.core.scoring.folds import FEWEST_DOCUMENTS


class Transfer(NamedTuple):
    k: int = 0  # neighbors borrowed for each sentence
    general_model: bool = False  # whether training starts from it


NO_TRANSFER = Transfer()


class Trial(NamedTuple):
    k: int
    score: float  # F1 on held-out documents
    noise: float  # the standard error of its difference from the first trial
    general_model: bool = False


class Outcome(NamedTuple):
    k: int
    trials: tuple[Trial, ...]  # the first takes least from the corpus
    sentences: int  # held out, over all folds
    too_few_documents: bool = False
    general_model: bool = False

    @property
    def chosen(self) -> Transfer:
        return Transfer(self.k, self.general_model)

    def gain(self, transfer: Transfer) -> str | None:
        """Points of held-out F1 over taking nothing, ± two errors. None unless both were tried."""
        tried = {Transfer(it.k, it.general_model): it for it in self.trials}
        if transfer not in tried or NO_TRANSFER not in tried:
            return None
        trial, plain = tried[transfer], tried[NO_TRANSFER]
        return f"{100 * (trial.score - plain.score):+.1f} ±{200 * trial.noise:.1f}"

    def summary(self) -> Message:
        if self.too_few_documents:
            return Message(
                "Nothing is borrowed until done sentences in {count} documents can show whether "
                "it helps.",
                count=FEWEST_DOCUMENTS,
            )
        if self.chosen == NO_TRANSFER:
            return Message("Borrowing did not clearly help, so nothing is borrowed.")
        if (gain := self.gain(self.chosen)) is None:
            return Message("{choice} did best on held-out documents.", choice=title(self.chosen))
        return Message(
            "{choice} changed the held-out score by {gain} points.",
            choice=title(self.chosen),
            gain=gain,
        )


def title(transfer: Transfer) -> Message:
    """A choice's name in tables and in progress."""
    if transfer.general_model and transfer.k:
        return Message("The general model with K = {k}", k=transfer.k)
    if transfer.general_model:
        return Message("The general model")
    return (
        Message("Borrowing at K = {k}", k=transfer.k)
        if transfer.k
        else Message("Your labels alone")
    )
