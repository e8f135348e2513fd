from tests.support.models import word_model  # noqa: F401
