"""Translators for low-resource languages, from Bibles, dictionaries and plain text."""
