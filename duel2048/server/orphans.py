"""A worker imports this before Django is set up."""

import multiprocessing
import signal


async def stop_if_orphaned() -> None:
    """A parent that was killed told none of its workers, and they would keep the port."""
    if (parent := multiprocessing.parent_process()) and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)
