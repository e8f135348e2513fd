"""Turns a config into the jobs of the workflow, and tells how they stand."""
