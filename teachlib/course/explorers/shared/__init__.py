"""What several explorers are made of: a reader's table, and some panels and charts."""
