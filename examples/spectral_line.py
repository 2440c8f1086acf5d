"""Fit a Voigt profile to a spectral line by its gradient, on any library's arrays."""

import numpy as np
from array_api_compat import array_namespace

import xspecial
from xspecial import linalg


def line(x, centre, sigma, gamma, area):
    return area * xspecial.voigt_profile(x - centre, sigma, gamma)


def squared_error(centre, sigma, gamma, area, x, measured):
    """PyTorch and JAX can differentiate this too, with their own tools."""
    return ((line(x, centre, sigma, gamma, area) - measured) ** 2).sum()


def fit(x, measured, steps=8):
    """Return the centre, the two widths and the area of least squares, by Gauss-Newton steps."""
    xp = array_namespace(x)
    area = (measured[1:] * (x[1:] - x[:-1])).sum()
    width = area / xp.max(measured) / 5
    # The logarithms keep the widths and the area positive.
    point = xp.stack([x[xp.argmax(measured)], *map(xspecial.log, (width, width, area))])

    def model(centre, *logarithms):
        return line(x, centre, *map(xspecial.exp, logarithms))

    for _ in range(steps):
        values = [point[k] for k in range(4)]
        slopes = xp.stack([xspecial.derivative(model, argnum=k)(*values) for k in range(4)])
        point = point + linalg.solve(slopes @ slopes.T, slopes @ (measured - model(*values)))
    return point[0], *(xspecial.exp(point[k]) for k in (1, 2, 3))


def sample(rng, parameters, count):
    x = np.linspace(-6, 6, count)
    return x, line(x, *parameters) + rng.normal(0, 0.005, count)


if __name__ == "__main__":
    truth = 0.3, 0.6, 0.4, 2.0
    found = fit(*sample(np.random.default_rng(0), truth, 400))
    for name, value, true in zip(("centre", "sigma", "gamma", "area"), found, truth, strict=True):
        print(f"{name} {value:.3f}, from a line drawn with {true}")
