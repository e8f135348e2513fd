"""Names, numbers and dictionary words, carried past a model in placeholders."""
