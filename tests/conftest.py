import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from patience.core import library

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

# A shell ignores Ctrl-C in its background jobs, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_addoption(parser):
    parser.addoption("--core", type=Path, help="another build of the core to test, such as a sanitized one")


def pytest_configure(config):
    if core := config.getoption("--core"):
        library.FILE = core.resolve(strict=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


@pytest.fixture(scope="session")
def data():
    """The folder of outside answers, which a checkout may lack."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the outside data in ../shared/data")
    return SHARED / "data"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped in CI: {report.longrepr[2]}"
    return report


def pytest_collection_finish():
    # Collecting garbage would walk every loaded module and test again and again.
    gc.freeze()
    gc.set_threshold(50_000)
