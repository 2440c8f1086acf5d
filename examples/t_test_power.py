"""The sample size that gives a t-test a chosen power, on any library's arrays.

Newton's method finds it, through the gradient of the noncentral t distribution.
"""

import numpy as np

import xspecial


def power(size, effect, alpha=0.05):
    """Return the power of a two-sided test between two groups of `size` each.

    `effect` is the difference of their means, in standard deviations. PyTorch and JAX can
    differentiate this too, with their own tools.
    """
    df, nc = 2 * size - 2, effect * xspecial.sqrt(size / 2)
    low = xspecial.stdtrit(df, alpha / 2)
    return xspecial.nctdtr(df, nc, low) + xspecial.nctdtr(df, -nc, low)


def sample_size(effect, wanted=0.8, alpha=0.05, steps=5):
    """Return the size of each group, not rounded. The normal approximation gives the start."""
    deviations = float(xspecial.ndtri(wanted) - xspecial.ndtri(alpha / 2))
    size = 2 * (deviations / effect) ** 2 + 1
    for _ in range(steps):
        reached, slope = xspecial.jvp(lambda n: power(n, effect, alpha), (size,), (1,))
        size = size + (wanted - reached) / slope
    return size


if __name__ == "__main__":
    effects = np.array([0.2, 0.5, 0.8, 2.0])
    for effect, size in zip(effects, sample_size(effects), strict=True):
        print(f"An effect of {effect} deviations takes {size:.3f} in each group for a power of 0.8")
