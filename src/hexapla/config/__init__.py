"""The schema of a project's config, and its built-in names."""
