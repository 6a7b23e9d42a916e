"""Numbers and rows, drawn.

plots.py     a pair of axes with curves, dots and notes. Start here
axes.py      an axis, with round values along it
room.py      where a note can go without covering another
blocks.py    blocks whose area is a weighted average
contests.py  a bar for each column's score
dots.py      a dot for each row
"""
