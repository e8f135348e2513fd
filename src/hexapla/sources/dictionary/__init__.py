"""Reads dictionaries into word pairs and example sentences."""
