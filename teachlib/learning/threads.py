"""Using several cores. NumPy lets other threads run while it works on a long array."""

import os
import sys
from collections.abc import Callable, Iterable

IN_A_BROWSER = sys.platform == "emscripten"
MAX_THREADS = 1 if IN_A_BROWSER else min(os.cpu_count() or 1, 4)


def do_all(work: Callable[..., None], jobs: Iterable[tuple], in_threads: bool) -> None:
    """Call work(*job) for each job, in any order."""
    if in_threads and MAX_THREADS > 1:
        from concurrent.futures import ThreadPoolExecutor  # here, as it slows a start

        with ThreadPoolExecutor(MAX_THREADS) as pool:
            list(pool.map(lambda job: work(*job), jobs))
    else:
        for job in jobs:
            work(*job)
