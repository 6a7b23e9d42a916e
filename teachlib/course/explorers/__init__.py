"""An explorer is some controls, and a pure function from their values to a picture.

gallery/ has the explorers, and shared/ their common parts. The rest is the machinery.
"""

import importlib
import pkgutil

from teachlib.course.explorers import gallery
from teachlib.course.explorers.registry import EXPLORERS

__all__ = ["EXPLORERS"]

for file in pkgutil.iter_modules(gallery.__path__):  # each adds its explorers to EXPLORERS
    importlib.import_module(f"{gallery.__name__}.{file.name}")
