"""The web translator and its API."""
