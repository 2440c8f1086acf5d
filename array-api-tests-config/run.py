"""Run array-api-tests on xspecial's functions: `run.py numpy|cupy [pytest options]`."""

import os
import subprocess
import sys
from pathlib import Path

SUITE_COMMIT, STANDARD_COMMIT, API_VERSION, EXAMPLES = "55fcc60", "5f847a3", "2025.12", 1000
HOW_TO_GET_IT = f"""\
Set ARRAY_API_TESTS_DIR to a checkout of the suite, with its submodule:

  git clone https://github.com/data-apis/array-api-tests
  git -C array-api-tests checkout {SUITE_COMMIT}
  git -C array-api-tests submodule update --init
  git -C array-api-tests/array-api checkout {STANDARD_COMMIT}
  export ARRAY_API_TESTS_DIR=$PWD/array-api-tests"""


def main(library, *options):
    suite = os.environ.get("ARRAY_API_TESTS_DIR")
    if not suite or not Path(suite, "array-api", "src").is_dir():
        sys.exit(HOW_TO_GET_IT)
    path = [str(Path(__file__).resolve().parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {
        "ARRAY_API_TESTS_MODULE": f"xspecial_on_{library}",
        "ARRAY_API_TESTS_VERSION": API_VERSION,
        "PYTHONPATH": os.pathsep.join(path),
    }
    command = [sys.executable, "-m", "pytest", "array_api_tests", "-p", "selection", "-q"]
    command += [f"--max-examples={EXAMPLES}", "--disable-deadline", "--disable-warnings", *options]
    sys.exit(subprocess.run(command, cwd=suite, env=environment, check=False).returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])
