"""A build's slow jobs, one on each core. A job is a thread that waits for a process of its own."""

import atexit
import gc
import os
from collections.abc import Callable
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import Any

import joblib
from sphinx.application import Sphinx
from sphinx.util import logging

LOG = logging.getLogger(__name__)
#: Each job takes some hundreds of megabytes.
MOST = 8


class Jobs:
    """Jobs start in the order in which they are added."""

    def __init__(self) -> None:
        # Their processes inherit this. BLAS's own threads would only take each other's cores.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        # Python's collector would scan Sphinx's large trees over and over, and again at the exit.
        self._thresholds = gc.get_threshold()
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        self.cores = min(joblib.cpu_count(), MOST)
        self._pool = ThreadPool(self.cores)  # unlike an executor's, its threads end with Ctrl-C
        self._results: dict[tuple[str, str], AsyncResult[Any]] = {}

    def add(self, kind: str, name: str, job: Callable[[], object]) -> None:
        """Queue a job, unless one of that kind and name has been."""
        if (kind, name) not in self._results:
            self._results[kind, name] = self._pool.apply_async(job)

    def wait(self, kind: str, name: str) -> Any:
        """What the job returned, or None if there is none. Meanwhile, say how many are done."""
        if (result := self._results.get((kind, name))) is None:
            return None
        alike = [other for (sort, _), other in self._results.items() if sort == kind]
        if not result.ready():
            done = sum(other.ready() for other in alike)
            LOG.info(f"{kind}: {done} of {len(alike)} done, {self.cores} at a time")
        return result.get()

    def close(self) -> None:
        """Drop the jobs that have not begun, and wait for the others."""
        self._pool.terminate()
        self._pool.join()
        gc.set_threshold(*self._thresholds)


JOBS: dict[Sphinx, Jobs] = {}


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("builder-inited", lambda app: JOBS.update({app: Jobs()}))
    app.connect("build-finished", lambda app, _: JOBS.pop(app).close(), priority=100)
