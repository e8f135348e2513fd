"""Trains models, and keeps them so that no training is repeated or lost."""
