import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core import caching

from qarcade.agents import compiled, once

HELPER = """
from qarcade.agents.compiled import inlined

@inlined
def factor():
    return {}
"""
LOOP = """
from qarcade.agents.compiled import compiled
import helper

@compiled
def scale(number):
    return helper.factor() * number
"""


@pytest.fixture
def scale(tmp_path, monkeypatch):
    """Import a loop afresh, as a new process would. Its helper is in another folder."""
    monkeypatch.setattr(caching.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for name, source in {"helper": HELPER.format(2), "loop": LOOP, "other": ""}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path / name)

    def scale(number):
        loop = importlib.import_module("loop").scale
        result = loop(number)
        del sys.modules["loop"], sys.modules["helper"]
        return result, "cached" if loop.stats.cache_hits else "compiled"

    yield scale
    for name in ("loop", "helper"):
        sys.modules.pop(name, None)


def test_only_an_edit_to_what_a_loop_takes_in_compiles_it_again(scale, tmp_path):
    assert scale(21) == (42, "compiled")
    (tmp_path / "other/other.py").write_text("edited = True")
    assert scale(21) == (42, "cached")
    (tmp_path / "helper/helper.py").write_text(HELPER.format(3))
    assert scale(21) == (63, "compiled")


def test_an_edit_to_the_simd_helpers_compiles_a_loop_again(scale, monkeypatch):
    scale(21)
    read = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * (path.stem == "simd"))
    assert scale(21) == (42, "compiled")


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_cache_that_is_cut_short_is_replaced(scale, tmp_path, suffix):
    scale(21)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:40])
    assert [scale(21), scale(21)] == [(42, "compiled"), (42, "cached")]


def test_a_full_disk_costs_only_time(scale, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert [scale(21), scale(21)] == [(42, "compiled")] * 2


def test_a_loop_compiles_where_no_folder_can_be_written(scale, monkeypatch):
    monkeypatch.setattr(caching.CacheImpl, "_locator_classes", [])
    assert [scale(21), scale(21)] == [(42, "compiled")] * 2


def test_only_a_wait_for_the_compiler_is_explained(scale, caplog):
    for lines in (1, 0):
        once.say_why.cache_clear()
        caplog.clear()
        scale(21)
        assert caplog.text.count("Compiling for this computer") == lines


def test_a_brief_loop_is_compiled_only_once_it_has_been_called_often(scale, tmp_path, monkeypatch):
    (tmp_path / "loop/loop.py").write_text(
        LOOP.replace("import compiled", "import brief as compiled")
    )
    monkeypatch.setattr(compiled, "PLAIN_CALLS", 2)
    loop = importlib.import_module("loop").scale
    calls = [(loop(21), any(tmp_path.rglob("*.nbc"))) for _ in range(3)]
    assert calls == [(42, False), (42, False), (42, True)]


def test_a_helper_can_print(scale, tmp_path, capsys):
    helper = HELPER.replace("return {}", "print('factor', 2); return 2")
    (tmp_path / "helper/helper.py").write_text(helper)
    assert scale(21) == (42, "compiled")
    assert capsys.readouterr().out == "factor 2\n"


def test_of_processes_that_start_together_one_compiles(scale, tmp_path):
    code = "from loop import scale; scale(1); print(len(scale.stats.cache_misses))"
    folders = [os.environ.get("PYTHONPATH", "."), tmp_path / "loop", tmp_path / "helper"]
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(tmp_path / "cache"),
        "PYTHONPATH": os.pathsep.join(map(str, folders)),
    }
    command = [sys.executable, "-c", code]
    both = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(int(process.communicate()[0]) for process in both) == [0, 1]
