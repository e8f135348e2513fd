"""Scoring translations, and telling real differences from chance."""
