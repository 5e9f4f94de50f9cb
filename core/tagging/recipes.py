"""The models a user can choose: each is a row of switches for the one network."""

from dataclasses import dataclass, replace
from typing import Literal

from kinner.core.messages import UserError

USUAL_SIZE = 200  # sentences, for which the recipes are stated


@dataclass(frozen=True)
class Recipe:
    name: str
    learner: Literal["network", "crfsuite", "hmm"] = "network"
    words: bool = False  # tokens are segmented words, not Chinese characters
    # "joined": the CNN's output is joined with the token's vector; "alone": it replaces it.
    cnn: Literal["none", "joined", "alone"] = "joined"
    lstm_directions: int = 2
    attention_heads: int = 0
    crf: bool = True
    vector_size: int = 64
    width: int = 128
    filters: int = 64
    hidden: int = 64
    feature_dropout: float = 0.5  # of the encoder's features
    input_dropout: float = 0.4
    dropout: float = 0.2
    token_dropout: float = 0.1
    epochs: float = 24  # see `fitting.schedule`
    batch_size: int = 8
    learning_rate: float = 5e-3
    weight_decay: float = 0.3
    temperature: float = 1.35  # a CRF fitted on little data is too sure of itself
    least_confidence: float = 0.35  # a less likely span costs more to reject than it saves

    def over_encoder(self, *, brisk: bool = False) -> Recipe:
        """Features that say much need fewer, gentler steps."""
        size, rate = (10, 4e-3) if brisk else (6, 3e-3)
        return replace(self, epochs=14, batch_size=size, learning_rate=rate, weight_decay=0.6)

    def calibrated(self, sentences: int) -> Recipe:
        """With more sentences behind it, a model has more right to be sure."""
        cooled = self.temperature * max(1, sentences / USUAL_SIZE) ** -0.09
        return replace(self, temperature=max(1.0, cooled))


DEFAULT = Recipe("bilstm-cnn-crf")
STUDENT = Recipe(
    "student", hidden=48, input_dropout=0.15, epochs=20, weight_decay=0.05, temperature=1.0
)

RECIPES = {
    recipe.name: recipe
    for recipe in (
        DEFAULT,
        Recipe("cnn-bilstm-crf", cnn="alone", vector_size=256, filters=128),
        Recipe("ma-bilstm-crf", cnn="none", attention_heads=4),
        Recipe("ma-bilstm-crf-words", words=True, cnn="none", attention_heads=4),
        Recipe("bilstm-crf", cnn="none"),
        Recipe("cnn-bilstm", cnn="alone", filters=128, crf=False),
        Recipe("bilstm", cnn="none", crf=False),
        Recipe("lstm", cnn="none", lstm_directions=1, crf=False),
        Recipe("crf", learner="crfsuite", temperature=1.0, least_confidence=0),
        Recipe("hmm", learner="hmm", temperature=1.0, least_confidence=0),
    )
}


def recipe_named(name: str) -> Recipe:
    if name not in RECIPES:
        names = ", ".join(RECIPES)
        raise UserError("There is no model {name}. Choose from: {names}.", name=name, names=names)
    return RECIPES[name]


def nothing_to_learn() -> UserError:
    return UserError(
        "There is nothing to learn from yet. Label some entities and mark their sentences "
        "done, then retrain."
    )
