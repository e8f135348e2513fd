"""Parallel corpora: aligned, split, and guarded against leaks."""
