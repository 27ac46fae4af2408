"""Settings for every test: seeded property tests, a private cache, the targets, and no skips in CI."""

import os
from pathlib import Path

import pytest
from hypothesis import settings
from isaview.families.amdgpu.relatives import relatives_of
from isaview.isa.target import Target, all_targets

INVENTED = Target(Path(__file__).parent / "amdgpu" / "invented")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One for the run, so that its workers build the catalog once between them."""
    own = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ISAVIEW_CACHE", str((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"))
        yield


@pytest.fixture(scope="module")
def invented():
    """An AMD target with instructions of up to 20 bytes. It can be found by name until the module's tests end."""
    all_targets().append(INVENTED)
    yield INVENTED
    all_targets().remove(INVENTED)
    relatives_of.cache_clear()


@pytest.fixture(scope="module", params=[*all_targets(), INVENTED], ids=lambda target: target.id)
def any_target(request):
    """For the tests that guard the engine, so that a new target comes under them by being there."""
    return request.getfixturevalue("invented") if request.param is INVENTED else request.param


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ISAVIEW_FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"skipped where every tool should be present: {report.longrepr}"
    return report
