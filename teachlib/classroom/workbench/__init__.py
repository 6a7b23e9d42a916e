"""The workbench: a reader's own table, from file to tree. Start at bench.py."""
