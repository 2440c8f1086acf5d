import gc
from importlib import import_module
from importlib.util import find_spec

import pytest
from flint import ctx
from hypothesis import HealthCheck, settings

import _xspecial
import xspecial

MOCK = pytest.StashKey()

# The frameworks and the collected tests are millions of objects that never become garbage.
gc.set_threshold(50_000)

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--real-gpu", action="store_true", help="use a GPU, not the mock driver")


def pytest_configure(config):
    # Before any test is collected, since Dask imports CuPy. The oldest requirements have no CuPy.
    mocked = not config.getoption("--real-gpu") and find_spec("cupy")
    config.stash[MOCK] = import_module("tests.gpu.mock_driver").install() if mocked else None


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _restore_settings():
    isa, threads, series_length = _xspecial.get_isa(), xspecial.get_num_threads(), ctx.cap
    yield
    ctx.cap = series_length
    _xspecial.set_isa(isa)
    xspecial.set_num_threads(threads)
