"""Expand a function on the sphere in spherical harmonics and rebuild it, on any library's arrays.

A coefficient is the integral of the function times a conjugate harmonic. A grid of Gauss-Legendre
latitudes and evenly spaced longitudes gives that exactly, for a function of limited degree.
"""

import numpy as np
from array_api_compat import array_namespace

import xspecial


def grid(degree):
    """Return theta, phi and the area that each point stands for, as flat NumPy arrays."""
    cosines, weights = np.polynomial.legendre.leggauss(degree + 1)
    count = 2 * degree + 1
    theta, phi = np.meshgrid(np.arccos(cosines), 2 * np.pi * np.arange(count) / count)
    return theta.ravel(), phi.ravel(), np.tile(weights, count) * 2 * np.pi / count


def bump(theta, phi):
    """The function: a peak at theta = 1 and phi = 2."""
    sines = xspecial.sin(theta) * xspecial.sin(1.0).item()
    cosines = xspecial.cos(theta) * xspecial.cos(1.0).item()
    return xspecial.exp(4 * (cosines + sines * xspecial.cos(phi - 2)))


def expand(values, theta, phi, areas, degree):
    """Return the coefficients, by degree and order."""
    harmonics = xspecial.sph_harm_y_all(degree, degree, theta, phi)
    return array_namespace(values).sum(xspecial.conj(harmonics) * (values * areas), axis=-1)


def rebuild(coefficients, theta, phi):
    """Sum the series at any points."""
    xp, degree = array_namespace(coefficients), coefficients.shape[0] - 1
    harmonics = xspecial.sph_harm_y_all(degree, degree, theta, phi)
    return xp.real(xp.sum(coefficients[..., None] * harmonics, axis=(0, 1)))


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    elsewhere = np.arccos(rng.uniform(-1, 1, 500)), rng.uniform(0, 2 * np.pi, 500)
    for degree in (4, 8, 16, 24):
        theta, phi, areas = grid(degree)
        coefficients = expand(bump(theta, phi), theta, phi, areas, degree)
        error = abs(rebuild(coefficients, *elsewhere) - bump(*elsewhere)).max()
        print(f"to degree {degree:2}, the largest error at 500 other points is {error:.1e}")
