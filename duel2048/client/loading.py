"""Finding a strategy by its name: a built-in one, or `file.py:function`."""

import importlib.util
import sys
import traceback
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from duel2048.client.strategies import STRENGTHS, Strategy

_LOADING = ContextVar("loading", default=False)


class NoStrategy(ValueError):
    """The name gives no strategy. The message is one line that says why."""


class _FarEnough(BaseException):
    pass


def stop_if_loading() -> None:
    """A bot's file may end in a bare `run_bot(...)`, which must not go online when only its function is wanted."""
    if _LOADING.get():
        raise _FarEnough


def load(name: str) -> Strategy:
    if name in STRENGTHS:
        return STRENGTHS[name]
    file, _, function = name.rpartition(":")
    if not (file and function.isidentifier()):
        raise NoStrategy(f"{name!r} is neither file.py:function nor one of {', '.join(STRENGTHS)}.")
    path = Path(file).expanduser()
    if not path.is_file():
        raise NoStrategy(f"There is no file {file}.")
    try:
        module = _run_file(path.resolve())
    except (Exception, SystemExit) as error:
        raise NoStrategy(f"Cannot load {file}: {describe(error)}") from None
    strategy: Strategy | None = getattr(module, function, None)
    if not callable(strategy):
        raise NoStrategy(f"{file} has no function {function}.")
    return strategy


def describe(error: BaseException) -> str:
    """With the last place that it came through, if that is in the user's code."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    ours = frame.filename.startswith(("<", str(Path(__file__).parent)))
    return f"{type(error).__name__}: {error}" + ("" if ours else f" ({frame.filename}, line {frame.lineno})")


@cache
def _run_file(path: Path) -> ModuleType:
    # The name is its own, since two versions of a bot often have the same file name.
    loader = SourceFileLoader(f"_strategy_{len(sys.modules)}", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))  # as for a script, so that it finds the files beside it
    was = _LOADING.set(True)
    try:
        with suppress(_FarEnough):
            loader.exec_module(module)
    finally:
        _LOADING.reset(was)
    return module
