"""The pretrained encoder: its files and its features."""
