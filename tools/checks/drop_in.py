"""A pytest plugin that runs SciPy's tests with our functions in place of `scipy.special`'s."""

import scipy.special

import xspecial

for name in set(scipy.special.__all__) & set(dir(xspecial)):
    setattr(scipy.special, name, getattr(xspecial, name))
