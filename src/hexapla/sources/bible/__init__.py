"""Reads Bibles, in any format and numbering, into verses in English versification."""
