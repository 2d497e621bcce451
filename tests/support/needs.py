"""For tests that need more than the checkout: users get a skip with a reason, CI a failure."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def need(present, reason):
    if present:
        return present
    if os.environ.get("CI"):
        pytest.fail(f"CI must run this test, which {reason}")
    pytest.skip(reason)


def shared(relative):
    """A path within the third-party samples that are kept beside the checkout."""
    path = ROOT.parent / "shared" / relative
    need(path.exists(), "needs the third-party samples in ../shared")
    return path


def program(name):
    return need(shutil.which(name), f"needs the program '{name}' on PATH")
