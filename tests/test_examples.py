"""The statistical examples, unchanged on each library, against mpmath."""

import runpy
from collections import Counter

import mpmath
import numpy as np
import pytest

from examples import negative_binomial, student_t, truncated_normal

from .backends import BACKENDS

on_backends = pytest.mark.parametrize(
    "backend", [b for b in BACKENDS if b.name in ("NumPy", "PyTorch", "JAX", "Dask")], ids=str
)


def check(backend, got, expected, rtol):
    assert type(got) in (type(backend.wrap(np.zeros(1))), np.float64)
    np.testing.assert_allclose(backend.unwrap(got), np.array(expected, float), rtol)


@on_backends
def test_the_negative_binomial_fit(backend):
    counts = np.random.default_rng(0).negative_binomial(2.5, 0.2, 500)
    tally, mean = Counter(counts.tolist()), mpmath.mpf(int(counts.sum())) / counts.size

    def score(r):
        gains = sum(n * (mpmath.digamma(r + k) - mpmath.digamma(r)) for k, n in tally.items())
        return gains - counts.size * mpmath.log1p(mean / r)

    size, fitted_mean = negative_binomial.fit(backend.wrap(counts.astype(float)), steps=4)
    check(backend, size, mpmath.findroot(score, 2.5), 1e-11)
    check(backend, fitted_mean, mean, 1e-15)


@on_backends
def test_the_normal_cut_at_1000_deviations(backend):
    p, a, b = [0.01, 0.5, 0.99], mpmath.mpf(1000), mpmath.mpf(1000.002)
    low, high = (backend.wrap(np.array([float(edge)])) for edge in (a, b))
    with mpmath.workdps(40):
        mass = mpmath.ncdf(-a) - mpmath.ncdf(-b)
        quantiles = [
            mpmath.findroot(
                lambda x, q=q: (mpmath.ncdf(-a) - mpmath.ncdf(-x)) / mass - q, (a, b), "illinois"
            )
            for q in p
        ]
        mean, log_pdf = (mpmath.npdf(a) - mpmath.npdf(b)) / mass, mpmath.log(mpmath.npdf(a) / mass)
    check(
        backend, truncated_normal.quantile(backend.wrap(np.array(p)), low, high), quantiles, 1e-15
    )
    check(backend, truncated_normal.mean(low, high), [mean], 1e-14)
    # It is the difference of two numbers near 500,000.
    check(backend, truncated_normal.log_pdf(low, low, high), [log_pdf], 1e-10)


@on_backends
def test_students_t_and_its_gradient(backend):
    x, df = np.array([-30.0, -2.0, 0.0, 2.0]), np.array([4.5, 0.7, 3.0, 200.0])

    def cdf(t, nu):
        tail = mpmath.betainc(nu / 2, 0.5, 0, nu / (nu + t * t), regularized=True) / 2
        return 1 - tail if t > 0 else tail

    with mpmath.workdps(40):
        rows = [(mpmath.mpf(t), mpmath.mpf(nu)) for t, nu in zip(x, df, strict=True)]
        values = [cdf(*row) for row in rows]
        slopes = [mpmath.diff(cdf, row, (0, 1)) for row in rows]
    x, df = backend.wrap(x), backend.wrap(df)
    value, slope = student_t.cdf_and_gradient(x, df)
    check(backend, value, values, 1e-14)
    check(backend, slope, slopes, 1e-13)
    np.testing.assert_allclose(
        backend.unwrap(backend.slope(student_t.cdf, 1)(x, df)), np.array(slopes, float), 1e-13
    )


@pytest.mark.parametrize("example", [negative_binomial, student_t, truncated_normal])
def test_it_runs_as_a_script(example, capsys):
    runpy.run_path(example.__file__, run_name="__main__")
    printed = capsys.readouterr().out
    assert printed
    assert "nan" not in printed
