"""The sections of the report that follow the answer, each as tables and figures."""
