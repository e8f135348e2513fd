"""Lossless segmentation of text into words, syllables, subwords or characters."""
