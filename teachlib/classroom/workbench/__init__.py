"""The workbench: a reader's own table, from file to tree.

What it knows:  sources.py (the table), study.py (its class, trees and folds), work.py (settings)
What it does:   bench.py (a method for each input), script.py (Python that does the same)
What it shows:  page.py, tabs.py and row_form.py, made of inputs.py
In a notebook:  widget.py, workbench.js and workbench.css
"""
