"""Pure functions from values to SVG, HTML and LaTeX.

svg.py       colours, shapes, and the Drawing that holds them
page.py      drawings and sentences together, as a notebook shows them
tables.py    tables of words and figures
marks.py     shapes that a reader can click or drag
classes.py   one colour for each class
wrapping.py  long names in small spaces
latex.py     text and tables for LaTeX
charts/      numbers and rows, drawn
trees/       a tree, drawn
working/     sums and reasons, written out
"""
