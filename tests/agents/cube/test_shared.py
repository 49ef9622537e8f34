import os
import tempfile

import numpy as np
import pytest

from qarcade.agents.cube import shared


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / f"qarcade-{os.getuid()}"


def counting():
    return np.arange(1000)


def test_a_table_is_built_once_and_then_mapped():
    shared.table("test", counting)
    table = shared.table("test", lambda: pytest.fail("built again"))
    assert isinstance(table.base, np.memmap)
    assert (table == counting()).all()


@pytest.mark.parametrize("length", [0, 50, 4000])
def test_a_file_cut_short_is_built_again(folder, length):
    shared.table("test", counting)
    os.truncate(next(folder.glob("*.npy")), length)
    assert (shared.table("test", counting) == counting()).all()


def test_a_file_with_a_garbled_header_is_built_again(folder):
    shared.table("test", counting)
    path = next(folder.glob("*.npy"))
    path.write_bytes(path.read_bytes().replace(b"}", b"("))
    assert (shared.table("test", counting) == counting()).all()


def test_a_folder_that_others_can_write_to_is_not_trusted(folder):
    shared.table("test", lambda: np.zeros(1000))
    folder.chmod(0o777)
    assert (shared.table("test", counting) == counting()).all()


def test_with_nowhere_to_write_the_table_stays_in_memory(folder):
    folder.touch()
    assert (shared.table("test", counting) == counting()).all()
