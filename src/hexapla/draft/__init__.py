"""Drafts Bible books: USFM in, USFM and a review page out."""
