"""The explorers themselves. A file has the name of its explorer, or lists several at its top."""
