"""Which Python plugins may read what no hash covers, so that no run reuses their matches."""

import pytest


def unhashed(package, text, **modules):
    from tourney._dependencies import dependencies

    files = {"mine": text} | modules
    snapshot = "".join(f"{name}.py\0{len(text)}\0{text}" for name, text in files.items())
    return dependencies("/plugins/mine.py", "", snapshot.encode())[1]


@pytest.mark.parametrize(
    "text",
    [
        "import math, random\nfrom collections import deque",
        "import numpy as np\nnp.zeros(3)",
        "class A:\n    def load(self, data):\n        self.input = data",
        "if __name__ == '__main__':\n    import os\n    open('x')",
    ],
)
def test_computing_reads_nothing(package, text):
    assert unhashed(package, text) == ""


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def act():\n    import urllib.request", "it imports urllib"),
        ("from pathlib import Path", "it imports pathlib"),
        ("import my_installed_package", "it imports my_installed_package"),
        ("open('/etc/hostname')", "it uses open"),
        ("__import__('os')", "it uses __import__"),
        ("import numpy as np\nnp.loadtxt('x')", "it uses loadtxt"),
        ("from numpy import load as get", "it uses load"),
        ("from numpy import *\nfromfile('x')", "it uses fromfile"),
        ("import scipy.io", "it uses io"),
        ("if __name__ == '__main__':\n    pass\nelse:\n    import os", "it imports os"),
    ],
)
def test_a_way_out_is_named(package, text, reason):
    assert unhashed(package, text) == reason


def test_its_own_modules_count_as_its_text(package):
    assert unhashed(package, "import helper", helper="import math") == ""
    assert unhashed(package, "import helper", helper="import socket") == "it imports socket"
    assert unhashed(package, "import os", os="") == "it imports os"
