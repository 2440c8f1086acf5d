"""Student's t distribution and its gradient in the degrees of freedom, on any library's arrays."""

import numpy as np

import xspecial


def cdf(x, df, loc=0.0, scale=1.0):
    """PyTorch and JAX can differentiate this too, with their own tools."""
    return xspecial.stdtr(df, (x - loc) / scale)


def cdf_and_gradient(x, df, loc=0.0, scale=1.0):
    return xspecial.jvp(lambda nu: cdf(x, nu, loc, scale), (df,), (1,))


if __name__ == "__main__":
    x = np.array([-30.0, -2.0, 0.0, 2.0])
    for row in zip(x, *cdf_and_gradient(x, np.array(4.5)), strict=True):
        print("x = {:5}: probability {:.6e}, slope in df {:.6e}".format(*row))
