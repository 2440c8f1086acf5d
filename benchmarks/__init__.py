"""Benchmarks. Each prints Markdown, with ratios to peers that ran in the same process."""
