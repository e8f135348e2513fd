"""The `fast` engine: our own training loop around Sockeye's model."""
