import os
import sys

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix

from fairweather.core.folders import Folders


@pytest.mark.skipif(os.name != "posix", reason="compares POSIX paths")
@pytest.mark.parametrize("data_home", ["", "/srv/data"])
@pytest.mark.parametrize(("platform", "reference"), [("linux", Unix), ("darwin", MacOS)])
def test_the_folders_are_the_usual_ones(platform, reference, data_home, monkeypatch, tmp_path):
    monkeypatch.delenv("FAIRWEATHER_DIR", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", data_home)
    monkeypatch.setattr(sys, "platform", platform)
    usual = reference("fairweather")
    assert Folders.find(os.environ) == (
        usual.user_config_path,
        usual.user_data_path,
        usual.user_cache_path,
    )
