import pytest


@pytest.fixture(autouse=True)
def apart(tmp_path, monkeypatch):
    """Each test has a folder and a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOTDICE_CACHE", str(tmp_path / "cache"))
