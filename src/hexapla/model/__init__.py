"""The files of a trained model: its manifest, its conversion for decoding, and its export."""
