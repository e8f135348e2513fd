"""Reads parallel text and test sets."""
