from tests.support.models import subword_model, tagged_model, word_model  # noqa: F401
