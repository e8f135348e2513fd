"""The settings of a recipe: the model's shape, and how it is trained and decoded."""

import math
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from hexapla.config.fields import Settings

Engine = Literal["fast", "sockeye", "sockeye-mxnet"]
Share = Annotated[float, Field(ge=0, lt=1)]

BIBLE_WORDS = 1_000_000
"""Roughly the words, on both sides, of the training verses of a whole Bible."""


class Recipe(Settings):
    engine: Engine = "fast"
    """What trains the model."""
    encoder_layers: PositiveInt
    """Layers in the encoder."""
    decoder_layers: PositiveInt
    """Layers in the decoder."""
    width: PositiveInt
    """The size of embeddings and of the model."""
    heads: PositiveInt
    """Attention heads."""
    feed_forward: PositiveInt
    """The size of the feed-forward layers."""
    layer_norm: Literal["before", "after"] = "before"
    """Where each sublayer is normalised."""
    tie_embeddings: bool = True
    """One vocabulary and one matrix for the source, the target and the output layer."""
    optimizer: Literal["muon", "adam"]
    """Muon updates the layers' matrices, and leaves the rest to AdamW."""
    learning_rate: PositiveFloat
    """The peak rate."""
    betas: tuple[Share, Share] = (0.9, 0.98)
    """Adam's decay rates."""
    weight_decay: NonNegativeFloat = 0
    """Decoupled weight decay."""
    schedule: Literal["linear", "inverse-sqrt", "plateau"]
    """How the rate falls after the warm-up."""
    plateau_checks: PositiveInt = 8
    """Under `plateau`, the checks with no gain after which the rate falls."""
    plateau_factor: float = Field(0.9, gt=0, lt=1)
    """Under `plateau`, what the rate is then multiplied by."""
    warmup: NonNegativeFloat = 0
    """Updates of warm-up or, if under 1, their share of all updates."""
    head_start: bool = False
    """Starts embeddings from counts of which pieces occur together, unless there is a parent."""
    guided_updates: NonNegativeInt = 0
    """Steers attention to likely places, less and less over this many updates or half of all,
    unless there is a parent."""
    batch_size: PositiveInt
    """The size of a batch, in `batch_unit`."""
    batch_unit: Literal["tokens", "sentences"] = "tokens"
    """Target tokens or sentence pairs."""
    epochs: PositiveFloat | None = None
    """Stops after this many passes over the data."""
    updates: PositiveInt | None = None
    """Stops after this many updates."""
    minutes: PositiveFloat | None = None
    """Stops after the number of updates that a short trial says will take this long."""
    effort: PositiveFloat | None = None
    """Used only if `epochs`, `updates` and `minutes` are unset: the epochs for a whole Bible. A
    corpus a quarter of the size gets twice as many, and one four times the size half as many."""
    real_last: Share = 0
    """The last share of the updates, which leaves out synthetic pairs, so that they do not drown
    the real ones."""
    checkpoint_updates: PositiveInt | None = None
    """Updates between checks on the dev set."""
    checks: PositiveInt = 4
    """Evenly spaced checks on the dev set, if `checkpoint_updates` is unset."""
    check_by: Literal["loss", "chrf"] = "loss"
    """What makes a checkpoint the best: its dev loss, or the chrF of its greedy translations."""
    keep: Literal["best", "last"] = "best"
    """The checkpoint that becomes the model. It is always the best if `patience` runs out."""
    patience: PositiveInt | None = None
    """Stops after this many checks with no gain."""
    averaging: Share = 0
    """Checks and keeps a moving average of the weights, with this decay an update."""
    dropout: Share | Literal["auto"] = 0.0
    """Dropout after each sublayer. `auto` grows with the number of epochs."""
    embedding_dropout: Share = 0
    """Dropout on embeddings."""
    attention_dropout: Share = 0
    """Dropout on attention weights."""
    activation_dropout: Share = 0
    """Dropout inside the feed-forward layers."""
    bpe_dropout: Share = 0
    """The chance of skipping a BPE merge, drawn afresh each epoch."""
    r_drop: NonNegativeFloat = 0
    """R-Drop's alpha: how hard two passes with different dropout are pulled together."""
    sampled_softmax: PositiveInt | None = None
    """With more target pieces than this, an update scores only this many: its own, the commonest
    and a sample of the rest."""
    label_smoothing: Share = 0.1
    """The share of probability spread over all pieces."""
    clip_norm: PositiveFloat | None = 1
    """The largest norm of a gradient."""
    max_tokens: PositiveInt | None = None
    """Leaves out, and counts, training pairs with more pieces on a side."""
    both_directions: bool = False
    """Trains one model for a direction and its reverse."""
    parent: str | None = None
    """A condition's name or a model folder to continue from, with its shape and segmenter."""
    beam: PositiveInt = 5
    """The beam width for scoring. Changing it retrains nothing."""

    @model_validator(mode="after")
    def _is_trainable(self) -> Self:
        if self.width % self.heads or self.width % 2:
            raise ValueError(f"width ({self.width}) must be even and a multiple of heads.")
        if self.epochs or self.updates or self.minutes or self.effort:
            return self
        if not (self.patience and self.checkpoint_updates):
            raise ValueError(
                "nothing ends this training: set epochs, updates, minutes or effort, "
                "or patience with checkpoint_updates."
            )
        by_length = self.schedule == "linear", 0 < self.warmup < 1, self.dropout == "auto"
        if any(by_length) or self.real_last:
            raise ValueError(
                "a linear schedule, a warm-up under 1, automatic dropout and real_last need to "
                "know the training's length: set epochs, updates, minutes or effort."
            )
        return self

    def epochs_for(self, words: int) -> float | None:
        """The limit on epochs for a corpus with this many words on its two sides together."""
        if self.epochs or self.updates or self.minutes or not self.effort:
            return self.epochs
        # Every pair is seen, and a tiny corpus is not just learnt by heart.
        return max(1, self.effort * min(4, math.sqrt(BIBLE_WORDS / max(words, 1))))

    def dropout_for(self, epochs: float) -> float:
        """Dropout only slows a short training, and a long one overfits without it."""
        if self.dropout != "auto":
            return self.dropout
        if epochs <= 4:
            return 0
        return round(min(0.3, 0.055 * math.log2(epochs / 2)), 2)
