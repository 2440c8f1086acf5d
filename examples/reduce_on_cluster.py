"""Reduce an array larger than the workers' memory, on a Dask cluster of two processes."""

from pathlib import Path

import dask.array
from distributed import Client, LocalCluster

import xspecial

CHUNK = 2**20


def memory_megabytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def main(size=2**28):
    options = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": "500MB"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):

        def total(n):
            k = dask.array.arange(1, n + 1, dtype="float64", chunks=CHUNK)
            return xspecial.trigamma(k).sum().compute()

        total(4 * CHUNK)  # so that the workers' imports do not count below
        before = client.run(memory_megabytes, "VmRSS")
        result = total(size)
        peaks = client.run(memory_megabytes, "VmHWM")

    # The sum of trigamma(k) for k up to n has a closed form.
    expected = size * xspecial.trigamma(size + 1) + xspecial.digamma(size + 1) - xspecial.digamma(1)
    growth = max(peaks[worker] - before[worker] for worker in peaks)
    print(f"sum:         {result:.12f}")
    print(f"closed form: {expected:.12f}")
    print(f"array:       {size * 8 / 2**20:.0f} MB in chunks of {CHUNK * 8 / 2**20:.0f} MB")
    print(f"workers:     {len(peaks)}")
    print(f"peak growth: {growth:.0f} MB on a worker")


if __name__ == "__main__":
    main()
