"""The pytest plugin of `make check`: it skips a test as soon as that would start a process, so no list is kept."""

import subprocess

import playwright.sync_api
import pytest


def skip(*args, **kwargs):
    pytest.skip("starts a process: run it with `make test`")


def pytest_configure():
    # Stopped half way, Playwright would leave its event loop running. Modules import it before any fixture runs.
    playwright.sync_api.sync_playwright = skip


@pytest.fixture(scope="session", autouse=True)
def _no_processes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", skip)
        yield
