"""Pure functions from values to SVG, HTML and LaTeX. All of them build on svg.py and page.py."""
