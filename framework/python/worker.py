"""What the program runs to start a worker: the package beside this file, and no other copy."""

import os
import sys

if sys.hexversion < 0x030900F0:
    sys.exit(sys.executable + " is older than Python 3.9; name a newer one in TOURNEY_PYTHON")
folder = os.path.dirname(os.path.realpath(__file__))
sys.path[:] = [folder, *(place for place in sys.path if place != folder)]

from tourney._worker import serve  # noqa: E402

del sys.path[0]
# A child that `multiprocessing` spawns runs this file too, under another name.
if __name__ == "__main__":
    serve()
