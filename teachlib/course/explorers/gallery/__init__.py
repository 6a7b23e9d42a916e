"""The explorers themselves. A file's name, or else its first line, lists those that it has."""
