"""The page, tables and figures that compare the conditions of a project."""
