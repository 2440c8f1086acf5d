"""array-api-compat's numpy namespace, with xspecial's functions in place."""

import array_api_compat.numpy
from overlay import overlay

globals().update(overlay(array_api_compat.numpy))
