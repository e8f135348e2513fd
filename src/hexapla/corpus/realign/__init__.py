"""Checks one Bible's verse numbers against another's text, and mends them."""
