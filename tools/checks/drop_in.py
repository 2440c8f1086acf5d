"""A pytest plugin that runs SciPy's tests with our functions in place of `scipy.special`'s."""

import scipy.special
from scipy._lib._array_api import xp_capabilities_table

import xspecial

for name in set(scipy.special.__all__) & set(dir(xspecial)):
    theirs, ours = getattr(scipy.special, name), getattr(xspecial, name)
    if theirs in xp_capabilities_table:
        xp_capabilities_table[ours] = xp_capabilities_table[theirs]
    for module in (scipy.special, scipy.special._ufuncs):
        if hasattr(module, name):
            setattr(module, name, ours)
