"""Writes a first config from the files that a user has."""
