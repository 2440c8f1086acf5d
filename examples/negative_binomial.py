"""Fit a negative binomial distribution to counts, on any library's arrays."""

import numpy as np
from array_api_compat import array_namespace

import xspecial


def log_pmf(size, mean, counts):
    """The log-probability of each count, with variance mean + mean^2 / size."""
    choices = -xspecial.betaln(size, counts + 1) - xspecial.log(size + counts)
    return choices - xspecial.xlog1py(size, mean / size) - xspecial.xlog1py(counts, size / mean)


def fit(counts, steps=6):
    """Return the size and mean of greatest likelihood, for overdispersed counts."""
    xp = array_namespace(counts)
    mean = xp.mean(counts)
    # Newton's method in log(size), from the size that matches the variance.
    log_size = xspecial.log(mean * mean / (xp.mean((counts - mean) ** 2) - mean))

    def likelihood(t):
        return log_pmf(xspecial.exp(t), mean, counts)

    for _ in range(steps):
        slope, curvature = (xp.sum(xspecial.derivative(likelihood, n)(log_size)) for n in (1, 2))
        log_size = log_size - slope / curvature
    return xspecial.exp(log_size), mean


if __name__ == "__main__":
    size, mean = fit(np.random.default_rng(0).negative_binomial(2.5, 0.2, 100_000).astype(float))
    print(f"size {size:.3f} and mean {mean:.3f}, from a sample drawn with 2.5 and 10")
