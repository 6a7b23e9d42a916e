"""A tree, drawn. The usual picture is in boxes.py, and the explorers' is in stage.py."""
