import shutil
import subprocess

import pytest


@pytest.fixture(autouse=True, scope="session")
def outside_tools():
    if not shutil.which("Rscript") or not shutil.which("bwrap"):
        pytest.skip("R or bubblewrap is not installed")
    sandbox = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]
    if subprocess.run(sandbox, capture_output=True).returncode != 0:
        pytest.skip("this system forbids the namespaces that bubblewrap needs")
