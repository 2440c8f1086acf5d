"""array-api-compat's cupy namespace, with xspecial's functions in place."""

import array_api_compat.cupy
from overlay import overlay

globals().update(overlay(array_api_compat.cupy))
