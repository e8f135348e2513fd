"""The settings of a recipe: the model's shape, and how it is trained and decoded."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from hexapla.config.fields import Settings

Engine = Literal["fast", "sockeye", "sockeye-mxnet"]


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
    betas: tuple[float, float] = (0.9, 0.98)
    """Adam's decay rates."""
    weight_decay: NonNegativeFloat = 0
    """Decoupled weight decay."""
    schedule: Literal["linear", "inverse-sqrt", "plateau"]
    """How the rate falls after the warm-up."""
    warmup: NonNegativeFloat = 0
    """Updates of warm-up or, if under 1, their share of all updates."""
    batch_size: PositiveInt
    """The size of a batch, in `batch_unit`."""
    batch_unit: Literal["tokens", "sentences"] = "tokens"
    """Target tokens or sentence pairs."""
    epochs: PositiveFloat | None = None
    """Stops after this many passes over the data."""
    updates: PositiveInt | None = None
    """Stops after this many updates."""
    checkpoint_updates: PositiveInt | None = None
    """Updates between checks on the dev set. The best checkpoint is kept."""
    patience: PositiveInt | None = None
    """Stops after this many checks with no gain."""
    dropout: float = Field(0, ge=0, lt=1)
    """Dropout after each sublayer."""
    embedding_dropout: float = Field(0, ge=0, lt=1)
    """Dropout on embeddings."""
    attention_dropout: float = Field(0, ge=0, lt=1)
    """Dropout on attention weights."""
    activation_dropout: float = Field(0, ge=0, lt=1)
    """Dropout inside the feed-forward layers."""
    label_smoothing: float = Field(0.1, ge=0, lt=1)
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
