"""The course as a static site, with slides.

To build it, `command` asks `pages` for the files. A page's body comes from `lessons`, which uses
`prose`, `forms`, `explorers` and `decks`. `own_lessons` and `own_code` add a teacher's work.

In the reader's browser, the scripts in assets/ start the Python that `runtime` packed, and call
`jobs`, which uses `cells` and `your_table`.
"""
