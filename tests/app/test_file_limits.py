"""Files made to exhaust a reader are refused, in a process with little memory or time to spare."""

import csv
import io
import json
import re
import struct
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from qarcade.agents import store

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")

MB = 2**20
CAPPED = """
import json, resource, sys, time
from base64 import b64encode
from pathlib import Path

import psutil
from click.testing import CliRunner

from qarcade.agents import referee
from qarcade.agents.games.rules import shared
from qarcade.app import factory, server
from qarcade.app.cli import main
from qarcade.app.lab import work
from qarcade.app.lab.requests import Order
from qarcade.agents.games.hanoi import Hanoi

referee.solve(shared(Hanoi(10)).game)
for limit, cap in [
    (resource.RLIMIT_AS, psutil.Process().memory_info().vms + 200 * 2**20),
    (resource.RLIMIT_CPU, int(time.process_time()) + 30),
]:
    resource.setrlimit(limit, (cap, cap))

def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).output

def upload(path):
    try:
        work.open_table(Order("hanoi", {"disks": 8}), b64encode(path.read_bytes()[:2**21]))
    except ValueError as error:
        return str(error)

plain, trained = Path(sys.argv[1], "plain"), Path(sys.argv[1], "trained")
print(json.dumps({
    "cliff": run("evaluate", plain, "--game", "gridworld", "--world", "cliff"),
    "tower": run("evaluate", plain, "--game", "hanoi", "--disks", 10),
    "upload": {path.name: upload(path) for path in plain.iterdir()},
    "evaluate": {path.name: run("evaluate", path) for path in trained.iterdir()},
    "serve": {path.name: run("serve", "--port", 0, "--agents", path) for path in trained.iterdir()},
}))
"""


def header(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "|u1", "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


def packed(method, start, megabytes=0):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive, archive.open("record.npy", "w") as member:
        member.write(start)
        for _ in range(megabytes):
            member.write(bytes(MB))
    return file.getvalue()


def claiming(size, archive):
    """The archive, with another unpacked size in its directory."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def with_record(text):
    return packed(zipfile.ZIP_DEFLATED, header((len(text),)) + text)


def many_members():
    small = packed(zipfile.ZIP_STORED, b"")
    start, end = small.index(b"PK\x01\x02"), small.index(b"PK\x05\x06")
    directory = small[start:end] * 500_000
    ending = small[end : end + 12] + struct.pack("<I", len(directory)) + small[end + 16 :]
    return small[:start] + directory + ending


def archives():
    """Each is tried as a plain table and as a trained file."""
    bzip2 = packed(zipfile.ZIP_BZIP2, header((48, 4)), 300)
    deflate = packed(zipfile.ZIP_DEFLATED, header((300 * MB,)), 300)
    long_header = b"\x93NUMPY\x02\x00" + struct.pack("<I", 2**32 - 1)
    return {
        "bzip2": bzip2,
        "bzip2 said to be small": claiming(500, bzip2),
        "lzma": packed(zipfile.ZIP_LZMA, header((48, 4)), 1),
        "deflate": deflate,
        "deflate said to be small": claiming(50_000, deflate),
        "said to be large": claiming(2**31, with_record(b"{}")),
        "a huge shape": packed(zipfile.ZIP_STORED, header((10**9, 4))),
        "a huge header": packed(zipfile.ZIP_DEFLATED, long_header, 5),
        "many members": many_members(),
    }


ARCHIVES = {
    "bzip2": "isn't packed as NumPy packs it",
    "bzip2 said to be small": "isn't packed as NumPy packs it",
    "lzma": "isn't packed as NumPy packs it",
    "deflate": "limit of 64 MB",
    "deflate said to be small": "has shape|claims more than",
    "said to be large": "limit of 64 MB",
    "a huge shape": "has shape|claims more than",
    "a huge header": "damaged",
    "many members": "1 to 200",
}
# So much of a piece, after a start. Ten disks' table may take 20 MB, so 19 gets past that check.
TEXTS = {
    "short lines": (b"", b"0\n", 32 * MB, "far too long"),
    "fewer short lines": (b"", b"0\n", 19 * MB, "far too long"),
    "blank lines": (b"", b"\r", 19 * MB, "far too long"),
    "one line of cells": (b"", b"10,", 19 * MB, "far too long"),
    "a shorter line of cells": (b"", b"10,", 5 * MB, "far too long|has shape"),
    "one line of words": (b"", "10\xa0".encode(), 19 * MB, "far too long"),
    "one cell": (b"0,", b"1", 19 * MB, "far too long|too long to be a number"),
    "many headings": (b"", b"# a\n", MB, "far too long"),
    "many lists": (b"[", b"[],", 19 * MB, "far too long"),
    "deep lists": (b"", b"[", 20_000, "brackets"),
    "deep closed lists": (b"[" * 10_000, b"]", 10_000, "brackets"),
    "deep objects": (b"", b'{"0":', 40_000, "brackets"),
    "too large": (b"", b" ", 33 * MB, "limit of 32 MB|no rows|far too long"),
}
RECORDS = {
    "a deep record": "damaged",
    "a long record": "more than the 4,194,304 bytes",
    "many tables": "at most 32 items",
    "too large": "limit of 256 MB",
}


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    root = tmp_path_factory.mktemp("files")
    (root / "plain").mkdir()
    both = archives()
    texts = {name: a + b * (size // len(b)) for name, (a, b, size, _) in TEXTS.items()}
    for name, data in (both | texts).items():
        (root / "plain" / name).write_bytes(data)
    record = store.read(store.SHIPPED / "sunflower-easy.npz").record
    records = {
        "a deep record": with_record(b"[" * MB),
        "a long record": with_record(b"[" + b"[]," * 10 * MB + b"[]]"),
        "many tables": with_record(json.dumps(record | {"tables": record["tables"] * 99}).encode()),
        "too large": b"",
    }
    for name, data in (both | records).items():
        (root / "trained" / name).mkdir(parents=True)
        (root / "trained" / name / "mine.npz").write_bytes(data)
    with (root / "trained" / "too large" / "mine.npz").open("wb") as file:
        file.truncate(300 * MB)

    child = subprocess.run([sys.executable, "-c", CAPPED, root], capture_output=True, timeout=300)
    assert child.returncode == 0, child.stderr.decode()
    found = json.loads(child.stdout)
    for game in ("cliff", "tower"):
        rows = csv.DictReader(found[game].splitlines())
        found[game] = {row["file"].lstrip("'"): row["problem"] for row in rows}
    return found


def test_a_plain_table_past_a_limit_is_refused(replies):
    for name, message in (ARCHIVES | {name: text[-1] for name, text in TEXTS.items()}).items():
        for reader in ("cliff", "tower", "upload"):
            assert re.search(message, replies[reader][name]), (name, reader)


def test_a_trained_file_past_a_limit_is_refused(replies):
    for name, message in (ARCHIVES | RECORDS).items():
        for reader in ("evaluate", "serve"):
            assert re.search(message, replies[reader][name]), (name, reader)
