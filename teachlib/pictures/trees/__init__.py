"""A tree, drawn.

boxes.py       the usual picture, a box for each node. Start here
layout.py      how much of a tree to draw, what each box says, and where it goes
outline.py     a line for each branch, when boxes would be too wide
stage.py       boxes that hold their rows and can be touched, for the explorers
silhouette.py  only the shape, to compare the sizes of large trees
exports.py     for Graphviz and LaTeX
dicts.py       a reader's own tree as Nodes, so that it can be drawn too
"""
