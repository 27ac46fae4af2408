"""Settings for every test: seeded property tests, a private cache, and no skips in CI."""

import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ISAVIEW_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ISAVIEW_FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"skipped where every tool should be present: {report.longrepr}"
    return report
