"""PyTorch's and JAX's arrays on a real GPU. The mock driver cannot serve their CUDA builds."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose

import xspecial
from xspecial import derivative, linalg, ops

from ..support import assert_same_bits

# The frameworks' use of their own deprecated parts.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:(torch|jax)")
X = np.linspace(0.5, 9, 1000, dtype=np.float32)
ROWS = X.reshape(8, 125)


@pytest.fixture
def torch(driver):
    if driver:
        pytest.skip("it needs a real GPU")
    pytest.importorskip("xspecial.torch")
    return pytest.importorskip("torch")


@pytest.fixture
def jax(driver):
    if driver:
        pytest.skip("it needs a real GPU")
    jax = pytest.importorskip("jax")
    assert jax.default_backend() == "gpu"
    return jax


def fetch(tensor):
    assert tensor.is_cuda
    return tensor.detach().cpu().numpy()


def test_torch_on_a_side_stream(torch):
    with torch.cuda.stream(torch.cuda.Stream()):
        x = torch.tensor(X, device="cuda", requires_grad=True)
        for _ in range(2):
            y = xspecial.polygamma(2, x)
            results = [*map(fetch, (y, *torch.autograd.grad(y.sum(), x)))]
            assert_same_bits(results, xspecial.polygamma([[2], [3]], X))


def test_torch_waits_for_earlier_work(torch):
    with torch.cuda.stream(torch.cuda.Stream()):
        for k in range(1, 5):
            x = torch.zeros(2**26, device="cuda").add_(k)
            assert_same_bits(fetch(xspecial.digamma(x).unique()), xspecial.digamma(np.float32([k])))


def test_torch_gradcheck(torch):
    a, x = (torch.tensor(v, device="cuda", dtype=torch.float64) for v in ([[1.5], [3]], [0.5, 2]))
    for f, inputs in [(xspecial.betaln, (a, x)), (xspecial.pow, (a + 1j, x))]:
        inputs = [t.clone().requires_grad_() for t in inputs]
        assert torch.autograd.gradcheck(f, inputs, check_forward_ad=True, check_batched_grad=True)
        assert torch.autograd.gradgradcheck(f, inputs)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "int32", "complex64"])
def test_torch_dtypes_and_layouts(dtype, torch):
    x = torch.tensor(ROWS).to(getattr(torch, dtype))
    for view in (lambda t: t, lambda t: t.T, lambda t: t[::2, 1:], lambda t: t[:0]):
        found, expected = xspecial.erf(view(x.cuda())), xspecial.erf(view(x))
        torch.testing.assert_close(found.cpu(), expected, rtol=0, atol=0)


@pytest.mark.parametrize("mode", ["default", "reduce-overhead"])
def test_torch_compile(mode, torch):
    step = torch.compile(lambda x: xspecial.gammaln(2 * x), fullgraph=True, mode=mode)
    for k in range(4):
        x = torch.tensor(X + k, device="cuda", requires_grad=True)
        (slope,) = torch.autograd.grad(step(x).sum(), x)
        assert_same_bits(fetch(slope), 2 * xspecial.digamma(2 * (X + k)))


def test_torch_captures_a_graph(torch):
    x, graph = torch.tensor(ROWS, device="cuda"), torch.cuda.CUDAGraph()
    xspecial.softmax(xspecial.digamma(x), axis=1)
    with torch.cuda.graph(graph):
        y = xspecial.softmax(xspecial.digamma(x), axis=1)
    x += 1
    graph.replay()
    assert_allclose(fetch(y), xspecial.softmax(xspecial.digamma(ROWS + 1), axis=1), 1e-6)


def test_torch_from_other_threads(torch):
    x = torch.tensor(X, device="cuda")
    with ThreadPoolExecutor(4) as pool:
        for k, y in enumerate(pool.map(lambda k: xspecial.erfcx(x + k), range(8))):
            assert_same_bits(fetch(y), xspecial.erfcx(X + k))


WHOLE_ARRAYS = {
    "logsumexp": lambda x: xspecial.logsumexp(x, axis=1),
    "weighted logsumexp": lambda x: xspecial.logsumexp(x, axis=1, b=x),
    "log_softmax": lambda x: xspecial.log_softmax(x, axis=0),
    "logcumsumexp": lambda x: xspecial.logcumsumexp(x, axis=1),
    "var": ops.var,
    "vector_norm": linalg.vector_norm,
    "inv": lambda x: linalg.inv(xspecial.sin(xspecial.square(x[:3, :3]))),
}


@pytest.mark.parametrize("name", WHOLE_ARRAYS)
def test_torch_on_whole_arrays(name, torch):
    def on(device):
        x = torch.tensor(np.float64(ROWS), device=device, requires_grad=True)
        y = WHOLE_ARRAYS[name](x)
        return y, *torch.autograd.grad(y, x, y)

    for found, expected in zip(on("cuda"), on("cpu"), strict=True):
        assert_allclose(fetch(found), expected.detach(), 1e-8, 1e-11)


@pytest.mark.parametrize("name", WHOLE_ARRAYS)
def test_jax_on_whole_arrays(name, jax):
    def on(platform):
        x = jax.device_put(np.float64(ROWS), jax.devices(platform)[0])
        y, pullback = jax.vjp(jax.jit(WHOLE_ARRAYS[name]), x)
        assert y.device.platform == platform
        return y, *pullback(y)

    with jax.enable_x64():
        for found, expected in zip(on("gpu"), on("cpu"), strict=True):
            assert_allclose(found, expected, 1e-8, 1e-11)


def test_jax_transforms(jax):
    x = jax.numpy.asarray(X)
    slope = jax.jit(jax.vmap(jax.grad(lambda t: xspecial.polygamma(2, t))))
    assert_same_bits([xspecial.polygamma(2, x), slope(x)], xspecial.polygamma([[2], [3]], X))
    assert_same_bits(jax.jit(xspecial.sici)(x), xspecial.sici(X))
    column = jax.jit(jax.vmap(xspecial.betaln, (0, None)))(x[:5], x)
    assert_same_bits(column, xspecial.betaln(X[:5, None], X))
    curve = jax.vmap(jax.hessian(xspecial.gammaln))(x)
    assert_same_bits(curve, derivative(xspecial.gammaln, 2)(X))


def test_jax_in_a_loop(jax):
    run = jax.jit(lambda x: jax.lax.fori_loop(0, 50, lambda _, t: xspecial.erfcx(t + 1), x))
    expected = X
    for _ in range(50):
        expected = xspecial.erfcx(expected + 1)
    for _ in range(3):
        assert_same_bits(run(X), expected)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "complex64"])
def test_jax_dtypes(dtype, jax):
    x = jax.numpy.asarray(X, dtype)
    assert_same_bits(xspecial.erf(x), xspecial.erf(np.asarray(x)))
