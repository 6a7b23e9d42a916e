"""Running a notebook from a command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient


@contextmanager
def client_for(notebook: Any, **options: Any) -> Iterator[NotebookClient]:
    """A client whose execute() runs the notebook in this Python, which is sure to have teachlib."""
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, **options)
    client.owns_km = True  # so that it stops the kernel afterwards
    # Its stand-in for an Output widget writes to a busy kernel, which can then hang.
    client.comm_open_handlers.clear()
    with TemporaryDirectory() as private:
        if os.name == "posix":  # through a file, which no other user of this computer can reach
            kernel.transport, kernel.ip = "ipc", f"{private}/kernel"
        yield client
