"""Check that an sdist and a wheel hold what they should of a checkout, and nothing else."""

import subprocess
import sys
import tarfile
import zipfile
from fnmatch import fnmatch


def main(checkout, sdist, wheel):
    tracked = {*subprocess.check_output(["git", "ls-files"], cwd=checkout, text=True).splitlines()}
    with tarfile.open(sdist) as archive:
        in_sdist = {name.partition("/")[2] for name in archive.getnames()}
    assert in_sdist == tracked | {"PKG-INFO"}, in_sdist ^ tracked

    with zipfile.ZipFile(wheel) as archive:
        in_wheel = {name for name in archive.namelist() if not name.endswith("/")}
    package = {name for name in tracked if name.startswith("xspecial/")}
    # The kernels' headers are compiled again for the GPU, and the extension's own sources are not.
    wanted = {n for n in package if n.endswith(".py") or not n.startswith("xspecial/_cpu/")}
    assert wanted <= in_wheel, wanted - in_wheel
    metadata = ("METADATA", "RECORD", "WHEEL", "entry_points.txt", "licenses/LICENSE")
    patterns = ["_xspecial.*.so", "_xspecial.pyi", *(f"*.dist-info/{name}" for name in metadata)]
    others = sorted(in_wheel - wanted)
    assert len(others) == len(patterns), others
    assert all(map(fnmatch, others, patterns)), others
    headers = sum(name.endswith(".h") for name in in_wheel)
    print(f"sdist: {len(in_sdist)} files; wheel: {len(in_wheel)}, of which {headers} are headers")


if __name__ == "__main__":
    main(*sys.argv[1:])
