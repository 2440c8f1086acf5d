import pytest
from hypothesis import HealthCheck, settings

import _xspecial
import xspecial

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--real-gpu", action="store_true", help="use a GPU, not the mock driver")


@pytest.fixture(autouse=True)
def _restore_settings():
    isa, threads = _xspecial.get_isa(), xspecial.get_num_threads()
    yield
    _xspecial.set_isa(isa)
    xspecial.set_num_threads(threads)
