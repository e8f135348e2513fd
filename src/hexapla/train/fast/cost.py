"""A rough forecast of a training's time, which needs no torch."""

from hexapla.config.recipes import Recipe

# Typical of a Bible under `bpe-8k`, for each side of a pair.
_PIECES_PER_WORD = 1.3
_PIECES_PER_SENTENCE = 32
_VOCABULARY = 8000
_ROW_WIDTH = 96
# Fitted to timings of this engine on one core with bf16.
_OPERATIONS_PER_SECOND = 2.1e11
_SECONDS_PER_UPDATE = 0.012
_SECONDS_PER_EMBEDDING_WEIGHT = 2.8e-9
_SETUP_SECONDS_PER_WORD = 4e-6
# A training that only patience ends.
_UNLIMITED_EPOCHS = 40


def cpu_minutes(recipe: Recipe, words: int) -> float:
    """Minutes of one core with bf16, for `words` on the two sides of all training pairs together.

    Under `both_directions` each pair counts twice. A recipe's `minutes` are by the clock, on
    however many cores, and cap the result as they are.
    """
    tokens = max(1, words / 2 * _PIECES_PER_WORD)
    batch = recipe.batch_size * (_PIECES_PER_SENTENCE if recipe.batch_unit == "sentences" else 1)
    update_seconds = _SECONDS_PER_UPDATE + _operations(recipe, batch) / _OPERATIONS_PER_SECOND
    # The optimiser steps every row, whether or not the batch holds its piece.
    embedding_weights = recipe.width * _VOCABULARY * (1 if recipe.tie_embeddings else 3)
    update_seconds += embedding_weights * _SECONDS_PER_EMBEDDING_WEIGHT
    limits = [recipe.minutes * 60] if recipe.minutes else []
    if recipe.updates:
        limits.append(recipe.updates * update_seconds)
    if epochs := recipe.epochs_for(words) or (None if limits else _UNLIMITED_EPOCHS):
        limits.append(epochs * tokens / batch * update_seconds)
    return (min(limits) + words * _SETUP_SECONDS_PER_WORD) / 60


def layer_weights(recipe: Recipe) -> int:
    """The weights in the layers' matrices, without the embeddings."""
    layers = recipe.encoder_layers + recipe.decoder_layers
    per_width = 4 * recipe.width * _attentions(recipe) + 2 * recipe.feed_forward * layers
    return recipe.width * per_width


def _attentions(recipe: Recipe) -> int:
    return recipe.encoder_layers + 2 * recipe.decoder_layers


def _operations(recipe: Recipe, tokens: int) -> float:
    """The arithmetic in one update's matrix products."""
    width, attentions, weights = recipe.width, _attentions(recipe), layer_weights(recipe)
    scored = min(recipe.sampled_softmax or _VOCABULARY, _VOCABULARY)
    per_token = 6 * (weights + width * (scored + 2 * _ROW_WIDTH * attentions))
    orthogonalising = 15 * width * weights if recipe.optimizer == "muon" else 0
    return per_token * tokens * (2 if recipe.r_drop else 1) + orthogonalising
