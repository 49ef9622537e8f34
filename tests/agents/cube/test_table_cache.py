import os
import tempfile

import numpy as np
import pytest

from qarcade.agents.cube import table_cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / f"qarcade-{os.getuid()}"


def counting():
    return np.arange(1000)


def test_a_table_is_built_once_and_then_mapped():
    table_cache.table("test", counting)
    table = table_cache.table("test", lambda: pytest.fail("built again"))
    assert isinstance(table.base, np.memmap)
    assert (table == counting()).all()


@pytest.mark.parametrize("length", [0, 50, 4000])
def test_a_file_cut_short_is_built_again(folder, length):
    table_cache.table("test", counting)
    os.truncate(next(folder.glob("*.npy")), length)
    assert (table_cache.table("test", counting) == counting()).all()


def test_a_file_with_a_garbled_header_is_built_again(folder):
    table_cache.table("test", counting)
    path = next(folder.glob("*.npy"))
    path.write_bytes(path.read_bytes().replace(b"}", b"("))
    assert (table_cache.table("test", counting) == counting()).all()


def test_a_folder_that_others_can_write_to_is_not_trusted(folder):
    table_cache.table("test", lambda: np.zeros(1000))
    folder.chmod(0o777)
    assert (table_cache.table("test", counting) == counting()).all()


def test_with_nowhere_to_write_the_table_stays_in_memory(folder):
    folder.touch()
    assert (table_cache.table("test", counting) == counting()).all()
