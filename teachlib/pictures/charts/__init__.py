"""Numbers and rows, drawn. Start at plots.py."""
