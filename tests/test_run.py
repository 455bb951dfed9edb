"""The ./run script."""

import os
import shutil
import subprocess

import pytest

from tests.support.process import ROOT


@pytest.mark.parametrize(("version", "accepted"), [("3.10", 0), ("3.15", 1), ("3.99", 0)])
def test_it_takes_only_a_python_that_the_pins_have_wheels_for(tmp_path, version, accepted):
    script, python = shutil.copy(ROOT / "run", tmp_path), tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\n[ "$1" = -c ] || {{ touch asked-for-venv; exit 1; }}\necho {version}'
    )
    python.chmod(0o755)
    variables = {**os.environ, "PYTHON": str(python)}
    said = subprocess.run([script], env=variables, capture_output=True, text=True, check=False)
    assert (tmp_path / "asked-for-venv").exists() == accepted
    assert (f"is {version}. Name another" in said.stderr) != accepted
