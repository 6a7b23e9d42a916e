"""A file for each lesson, named after it, with its exercises in the order of the lesson.

Above the exercises come their solutions, then their test cases, then what finds a mistake.
The reader is shown a solution's source. So it is in plain Python, even where measures.py has the
same formula, and measures.py is imported as `tl`, which is how it reads in a lesson.
"""
