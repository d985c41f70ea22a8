import pytest

from tests.stacks import require
from tools.stack.programs import ROOT


def node_with(folder):
    """The path of node. Skips the test unless the folder's packages are installed."""
    if not (folder / "node_modules").is_dir():
        pytest.skip(f"needs its packages: run `npm install --prefix {folder.relative_to(ROOT)}`")
    return require("node")
