"""The papers' recipes. docs/engines.md says where each value comes from."""

from hexapla.config.recipes import Recipe

# Liu, Ryan and Hulden, "The Usefulness of Bibles in Low-Resource Machine Translation".
LIU = Recipe(
    # Appendix A.1.
    encoder_layers=4,
    decoder_layers=4,
    width=256,
    heads=4,
    feed_forward=1024,
    dropout=0.3,
    batch_size=16,
    batch_unit="sentences",
    updates=120_000,
    warmup=4000,
    learning_rate=1e-3,
    label_smoothing=0.1,
    clip_norm=1,
    optimizer="adam",
    betas=(0.9, 0.98),
    beam=5,
    # The paper is silent on the rest. These are the defaults of Fairseq, which it used.
    layer_norm="after",
    tie_embeddings=False,
    attention_dropout=0,
    activation_dropout=0,
    # Sockeye, like Fairseq, already applies `dropout` to the embeddings.
    embedding_dropout=0,
    schedule="inverse-sqrt",
    checkpoint_updates=2000,
)

# Wdowiak, "Sicilian Translator: A Recipe for Low-Resource NMT".
WDOWIAK = Recipe(
    # Table 1.
    encoder_layers=3,
    decoder_layers=3,
    width=256,
    heads=4,
    feed_forward=1024,
    # The author's training scripts.
    embedding_dropout=0.5,
    dropout=0.25,
    attention_dropout=0.25,
    activation_dropout=0.25,
    label_smoothing=0.1,
    optimizer="adam",
    learning_rate=1.5e-4,
    batch_size=20,
    batch_unit="sentences",
    max_tokens=200,
    epochs=20,
    checkpoint_updates=725,
    patience=4,
    # The defaults of Sockeye 2.
    layer_norm="before",
    tie_embeddings=True,
    betas=(0.9, 0.999),
    schedule="plateau",
    clip_norm=None,
    beam=5,
)

WDOWIAK_LARGE = Recipe.model_validate(
    WDOWIAK.model_dump()
    | {
        "encoder_layers": 4,
        "decoder_layers": 4,
        "width": 384,
        "heads": 6,
        "feed_forward": 1536,
        "embedding_dropout": 0.4,
        "dropout": 0.2,
        "attention_dropout": 0.2,
        "activation_dropout": 0.2,
        "learning_rate": 2e-4,
        "batch_size": 1024,
        "batch_unit": "tokens",
        "max_tokens": 100,
        "epochs": 25,
        "checkpoint_updates": 2000,
        "patience": None,
    }
)

PAPER_RECIPES = {"liu": LIU, "wdowiak": WDOWIAK, "wdowiak-large": WDOWIAK_LARGE}
