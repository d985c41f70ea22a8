"""A pytest plugin: real servers, a real browser, and no silent skips in CI."""

import os
import signal
from contextlib import ExitStack

import pytest

from tools.stack import Cluster, Deployment, Embedded, find_chromium, find_program
from tools.stack.databases import fresh_database
from tools.stack.services import SHARED_POSTGRES

SETTINGS = {"DUEL2048_PACE": "0", "DUEL2048_RATE_LIMITS": "off", "DUEL2048_COUNTDOWN_SECONDS": "1"}
SETTINGS["DUEL2048_FULL_AT_MS"] = "0"  # a busy test machine must not be refused

# Their data is not part of the repository, so CI may lack it.
MAY_SKIP = ("tests/engine/test_vectors.py", "tests/moderation/test_signs.py::test_a_recorded_person_raises_nothing")

# Chromium draws its own toolbar as web pages, for each new profile, which costs as much as loading the client.
UNSEEN_FEATURES = "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
# The flag replaces Playwright's own, so these of its list are repeated.
UNWANTED_FEATURES = (
    "AimEnabled,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={UNSEEN_FEATURES},{UNWANTED_FEATURES}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]

running: list[Deployment] = []


def require_postgres():
    if SHARED_POSTGRES not in os.environ:
        pytest.skip("needs Postgres and Redis: run it with `make test`")


def require(program):
    """The path of a program. Skips the test if it is not installed."""
    path = find_chromium() if program == "chromium" else find_program(program)
    return str(path) if path else pytest.skip(f"needs {program}: install it and put it on PATH")


def launch(stack, deployment):
    if isinstance(deployment, Cluster):
        require_postgres()
    running.append(stack.enter_context(deployment))
    stack.callback(running.remove, deployment)
    return deployment


@pytest.fixture(scope="session")
def session_stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def cluster(session_stack):
    """Two servers and a worker, shared by all tests: make your own accounts, and break nothing."""
    return launch(session_stack, Cluster(env=SETTINGS))


@pytest.fixture(scope="session")
def embedded(session_stack):
    return launch(session_stack, Embedded(env=SETTINGS))


@pytest.fixture
def make_cluster():
    """Starts a cluster for this test alone. Takes Cluster's arguments; `env` goes on top of SETTINGS."""
    with ExitStack() as stack:
        yield lambda env=None, **options: launch(stack, Cluster(env=SETTINGS | (env or {}), **options))


@pytest.fixture
def make_embedded():
    with ExitStack() as stack:
        yield lambda env=None, **options: launch(stack, Embedded(env=SETTINGS | (env or {}), **options))


@pytest.fixture
def empty_database():
    """The URL of a Postgres database with no tables."""
    require_postgres()
    with fresh_database(os.environ[SHARED_POSTGRES]) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium through Playwright's sync API.

    Playwright holds this thread's event loop while it lives, so it ends with the module,
    and such a module can have no async test, no asyncio.run and no ORM call.
    """
    from playwright.sync_api import sync_playwright

    path = require("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: needs Postgres and Redis, so it is skipped on SQLite")
    # pytest tears its fixtures down on Ctrl-C only, and the servers would outlive it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres"):
        require_postgres()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        report.sections += [(f"logs of {type(d).__name__} in {d.folder}", d.logs(25)) for d in running]
    return refuse_skip_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return refuse_skip_in_ci((yield))


def refuse_skip_in_ci(report):
    excused = hasattr(report, "wasxfail") or report.nodeid.startswith(MAY_SKIP)
    if report.skipped and not excused and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip. {report.longrepr[-1]}"
    return report


def pytest_terminal_summary(terminalreporter):
    if skipped := terminalreporter.stats.get("skipped"):
        terminalreporter.section(f"{len(skipped)} SKIPPED, AND SO NOT CHECKED", "!", yellow=True, bold=True)
        for reason in sorted({report.longrepr[-1].removeprefix("Skipped: ") for report in skipped}):
            terminalreporter.line(reason, yellow=True)
