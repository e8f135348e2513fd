"""Training text made from dictionaries and plain text."""
