"""Reads the files that users have."""
