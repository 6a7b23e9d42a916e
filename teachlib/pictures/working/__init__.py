"""Sums and reasons, written out.

board.py       steps, sums and tables, which show as a page, as text or as LaTeX
arithmetic.py  the sums behind a gain: tl.explain
why.py         why a tree is as it is: why, why_row and why_pruned
"""
