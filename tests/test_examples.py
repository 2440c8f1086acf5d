"""The statistical examples, unchanged on each library, against mpmath."""

import runpy
from collections import Counter

import mpmath
import numpy as np
import pytest

from examples import (
    matern,
    negative_binomial,
    spectral_line,
    sphere_expansion,
    student_t,
    t_test_power,
    truncated_normal,
    von_mises_fisher,
)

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


@on_backends
def test_the_concentration_in_768_dimensions(backend):
    points = von_mises_fisher.sample(np.random.default_rng(0), 20, 768, 2000)
    with mpmath.workdps(30):
        length = mpmath.norm(points.mean(0).tolist())
        k = mpmath.findroot(lambda k: mpmath.besseli(384, k) / mpmath.besseli(383, k) - length, 25)
        density = k**383 * mpmath.exp(k / 2) / (2 * mpmath.pi) ** 384 / mpmath.besseli(383, k)
    _, concentration = von_mises_fisher.fit(backend.wrap(points), steps=2)
    check(backend, concentration, k, 1e-14)
    check(backend, von_mises_fisher.log_pdf(concentration, 0.5, 768), mpmath.log(density), 1e-14)


def exact_power(size, effect):
    df, nc = 2 * size - 2, effect * mpmath.sqrt(size / 2)

    def tails(t, a=0.5):
        return mpmath.betainc(df / 2, a, 0, df / (df + t * t), regularized=True)

    # The square of the statistic has a noncentral F distribution.
    t, mean = mpmath.findroot(lambda t: tails(t) - 0.05, 2), nc * nc / 2
    terms = (mean**j / mpmath.factorial(j) * tails(t, j + 0.5) for j in range(50))
    return mpmath.exp(-mean) * sum(terms)


@pytest.mark.parametrize("backend", BACKENDS[:3], ids=str)
def test_the_sample_size_of_a_t_test(backend):
    effect = backend.wrap(np.array([0.5, 2.0]))
    size = t_test_power.sample_size(effect)
    rows = [*zip(map(mpmath.mpf, backend.unwrap(size).tolist()), (0.5, 2.0), strict=True)]
    with mpmath.workdps(25):
        np.testing.assert_allclose([float(exact_power(*row)) for row in rows], 0.8, 1e-14)
        slopes = [mpmath.diff(exact_power, row, (1, 0)) for row in rows]
    check(backend, backend.slope(t_test_power.power, 0)(size, effect), slopes, 1e-12)


PLACES, VALUES = matern.sample(np.random.default_rng(0), 1.7, 7)


def exact_matern_likelihood(v):
    def entry(a, b):
        x = mpmath.sqrt(2 * v) * abs(mpmath.mpf(a) - b)
        return 2 * (x / 2) ** v * mpmath.besselk(v, x) / mpmath.gamma(v) if x else 1 + matern.NOISE

    matrix = mpmath.matrix([[entry(a, b) for a in PLACES] for b in PLACES])
    weights = mpmath.lu_solve(matrix, VALUES.tolist())
    return -(mpmath.fdot(weights, VALUES.tolist()) + mpmath.log(mpmath.det(matrix))) / 2


@pytest.mark.parametrize("backend", BACKENDS[:3], ids=str)
def test_the_smoothness_of_a_matern_kernel(backend):
    places, values = backend.wrap(PLACES), backend.wrap(VALUES)
    slope = backend.slope(matern.log_likelihood, 0)(backend.wrap(np.array(1.25)), places, values)
    check(backend, slope, mpmath.diff(exact_matern_likelihood, 1.25), 1e-8)
    best = float(backend.unwrap(matern.fit(places, values)))
    beside, at, beyond = (exact_matern_likelihood(best + step) for step in (-1e-3, 0, 1e-3))
    assert beside < at > beyond


LINE = spectral_line.sample(np.random.default_rng(0), (0.3, 0.6, 0.4, 2.0), 25)


def exact_squared_error(centre, sigma, gamma, area):
    def residual(x, measured):
        z = (gamma - 1j * (x - centre)) / (sigma * mpmath.sqrt(2))
        profile = (mpmath.exp(z * z) * mpmath.erfc(z)).real / (sigma * mpmath.sqrt(2 * mpmath.pi))
        return area * profile - measured

    return sum(residual(*row) ** 2 for row in np.transpose(LINE).tolist())


@pytest.mark.parametrize("backend", BACKENDS[:3], ids=str)
def test_the_fit_of_a_spectral_line(backend):
    data, start = [*map(backend.wrap, LINE)], (0.25, 0.5, 0.5, 1.5)
    slope = backend.slope(spectral_line.squared_error, 1)
    expected = mpmath.diff(exact_squared_error, start, (0, 1, 0, 0))
    check(backend, slope(*(backend.wrap(np.array(t)) for t in start), *data), expected, 1e-13)
    best = [float(backend.unwrap(t)) for t in spectral_line.fit(*data)]
    for direction in np.eye(4, dtype=int).tolist():
        assert abs(mpmath.diff(exact_squared_error, best, direction)) < 1e-10


@on_backends
def test_the_expansion_on_the_sphere(backend):
    theta, phi, areas = map(backend.wrap, sphere_expansion.grid(24))
    coefficients = sphere_expansion.expand(sphere_expansion.bump(theta, phi), theta, phi, areas, 24)
    # A modified spherical Bessel function times the harmonic at the peak (DLMF 10.60.8, 14.30.9).
    size = 4 * mpmath.pi * mpmath.sqrt(mpmath.pi / 8) * mpmath.besseli(3.5, 4)
    expected = complex(size * mpmath.conj(mpmath.spherharm(3, -2, 1, 2)))
    assert backend.unwrap(coefficients)[3, -2] == pytest.approx(expected, rel=1e-12)
    points = np.array([0.0, 1.0, 2.5, np.pi]), np.array([0.3, 2.0, 5.0, 1.0])
    cosines = np.cos(points[0]) * np.cos(1) + np.sin(points[0]) * np.sin(1) * np.cos(points[1] - 2)
    rebuilt = sphere_expansion.rebuild(coefficients, *map(backend.wrap, points))
    check(backend, rebuilt, np.exp(4 * cosines), 1e-10)


@pytest.mark.parametrize(
    "example",
    [
        matern,
        negative_binomial,
        spectral_line,
        sphere_expansion,
        student_t,
        t_test_power,
        truncated_normal,
        von_mises_fisher,
    ],
)
def test_it_runs_as_a_script(example, capsys):
    runpy.run_path(example.__file__, run_name="__main__")
    printed = capsys.readouterr().out
    assert printed
    assert "nan" not in printed
