"""Part of the key of every stored model."""

METHOD_VERSION = 1
"""Raised whenever the same job would now give another model."""
