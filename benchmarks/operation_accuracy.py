"""The error of what is not elementwise, on NumPy's arrays, against mpmath.

It is that of the worst element, in ULP of the largest. Factors, which are not unique, are
multiplied out exactly and compared with their matrix.
"""

from operator import attrgetter

import mpmath
import numpy as np

import xspecial

from .measuring import table

N, TRIALS = 8, 10
DTYPES = ("float32", "float64", "complex64", "complex128")
exact = np.frompyfunc(mpmath.mpmathify, 1, 1)
exp, log = np.frompyfunc(mpmath.exp, 1, 1), np.frompyfunc(mpmath.log, 1, 1)


def inverse(a):
    return np.array(mpmath.inverse(a.tolist()).tolist())


def det(a):
    return mpmath.det(a.tolist())


def norm(a, axis=None):
    return (abs(a) ** 2).sum(axis, keepdims=axis is not None) ** 0.5


def variance(a):
    return norm(a - a.sum() / a.size) ** 2 / a.size


def folded(a):
    return np.array([a[::-1].diagonal(k).sum() for k in range(1 - N, N)])


# By function: the operands, any further arguments, and the exact result.
CALLS = {
    "logsumexp": ("B", (), lambda b: log(exp(b).sum())),
    "softmax": ("B", (), lambda b: exp(b) / exp(b).sum()),
    "log_softmax": ("B", (), lambda b: b - log(exp(b).sum())),
    "logcumsumexp": ("B", (), lambda b: log(exp(b).cumsum())),
    "linalg.addmm": ("BAB", (), lambda c, a, b: c + a @ b),
    "linalg.matmul": ("AB", (), np.matmul),
    "linalg.dot": ("AB", (), lambda a, b: (a * b).sum(-1)),
    "linalg.cross": ("VW", (), np.cross),
    "linalg.det": ("A", (), det),
    "linalg.slogdet": ("A", (), lambda a: np.array([mpmath.sign(det(a)), log(abs(det(a)))])),
    "linalg.inv": ("A", (), inverse),
    "linalg.matrix_power": ("A", (3,), lambda a: a @ a @ a),
    "linalg.solve": ("AB", (), lambda a, b: inverse(a) @ b),
    "linalg.solve_triangular": ("AB", (), lambda a, b: inverse(np.triu(a)) @ b),
    "linalg.cholesky_solve": ("BL", (), lambda b, y: inverse(y @ y.conj().T) @ b),
    "linalg.lstsq": ("AB", (), lambda a, b: inverse(a) @ b),
    "linalg.cholesky": ("H", (), lambda h: h),
    "linalg.svd": ("A", (), lambda a: a),
    "linalg.qr": ("A", (), lambda a: a),
    "linalg.lu": ("A", (), lambda a: a),
    "linalg.vector_norm": ("B", (), norm),
    "linalg.matrix_norm": ("B", (), norm),
    "linalg.dist": ("AB", (), lambda a, b: norm(a - b)),
    "linalg.renorm": ("A", (2, 0, 1), lambda a: a / norm(a, 1)),
    "ops.var": ("B", (), variance),
    "ops.std": ("B", (), lambda b: variance(b) ** 0.5),
    "ops.fold": ("B", ((1, 2 * N - 1), (1, N)), folded),
}
# What is compared, where that is not the result itself.
COMPARED = {
    "linalg.lstsq": lambda y: exact(y.x),
    "linalg.cholesky": lambda y: exact(y) @ exact(y.conj().T),
    "linalg.svd": lambda y: exact(y.U) * exact(y.S) @ exact(y.Vh),
    "linalg.qr": lambda y: exact(y.Q) @ exact(y.R),
    "linalg.lu": lambda y: exact(y.P @ y.L) @ exact(y.U),
}


def operands(dtype, seed):
    """Return normal matrices; A and the triangular L have N added along the diagonal."""
    real, imaginary = np.random.default_rng(seed).normal(size=(2, 2, N, N))
    a, b = real + 1j * imaginary if "complex" in dtype else real
    a = a + N * np.eye(N)
    drawn = {"A": a, "B": b, "H": a + a.conj().T, "L": np.tril(a), "V": b[:, :3], "W": b[:, 3:6]}
    return {letter: x.astype(dtype) for letter, x in drawn.items()}


def error(name, dtype, seed):
    letters, rest, oracle = CALLS[name]
    arrays = [*map(operands(dtype, seed).get, letters)]
    found = COMPARED.get(name, exact)(attrgetter(name)(xspecial)(*arrays, *rest))
    truth = oracle(*map(exact, arrays))
    ulp = np.spacing(np.finfo(dtype).dtype.type(np.max(abs(truth))))
    return float(np.max(abs(found - truth))) / float(ulp)


if __name__ == "__main__":
    mpmath.mp.prec = 200
    with table("operation_accuracy", "Function", *DTYPES) as add_row:
        for name in CALLS:
            worst = (max(error(name, dtype, seed) for seed in range(TRIALS)) for dtype in DTYPES)
            add_row(name, *(f"{ulp:.2f}" for ulp in worst))
