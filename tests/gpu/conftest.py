import importlib

import pytest

from . import mock_driver


@pytest.fixture(scope="session")
def driver(request, tmp_path_factory):
    """The mock driver, or None on a real GPU. No test may import CuPy before this has run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XSPECIAL_CACHE_DIR", str(tmp_path_factory.mktemp("kernels")))
        yield None if request.config.getoption("--real-gpu") else mock_driver.install()


@pytest.fixture
def cupy(driver):
    yield importlib.import_module("cupy")
    if driver:
        failures, driver.failures = driver.failures, []
        assert not failures


@pytest.fixture
def mock(driver, cupy):
    if driver is None:
        pytest.skip("it inspects the mock driver")
    driver.forget_calls()
    return driver


@pytest.fixture
def compiler(cupy):
    return importlib.import_module("xspecial._gpu.compiler")
