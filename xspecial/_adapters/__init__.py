"""Backends for other libraries, each imported when its first array arrives."""
