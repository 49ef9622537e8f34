"""How replies travel: security headers, a path prefix, caching and compression."""

import gzip
import hashlib
import re
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, make_response, request

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
EVERY_REPLY = [("X-Content-Type-Options", "nosniff")]
DOCUMENTS = [
    ("Content-Security-Policy", CONTENT_SECURITY_POLICY),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Frame-Options", "DENY"),
]
CAMERA_PAGE = "/cube"  # for its scanner
TEXT = re.compile("text|javascript|json|xml")
WORTH_COMPRESSING = 500  # bytes


def release(static: Path) -> str:
    """A hash of every static file.

    It goes in the folder's URL rather than each file's, so that it covers relative imports too.
    """
    digest = hashlib.sha256()
    for path in sorted(static.rglob("*")):
        if path.is_file():
            digest.update(b"%b\0%b" % (bytes(path.relative_to(static)), path.read_bytes()))
    return digest.hexdigest()[:12]


def with_security_headers(app: WSGIApplication) -> WSGIApplication:
    def secured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # The rest only bind a document, and would cost every move a few hundred bytes.
        path, extra = environ["PATH_INFO"], EVERY_REPLY
        if not path.startswith("/api/"):
            camera = "self" if path == CAMERA_PAGE else ""
            permissions = f"camera=({camera}), geolocation=(), microphone=()"
            extra = [*EVERY_REPLY, *DOCUMENTS, ("Permissions-Policy", permissions)]

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, headers + extra, exc_info)

        return app(environ, start)

    return secured


def under_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Serve `app` at a path such as /arcade, whether or not the proxy in front strips it."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["SCRIPT_NAME"] = prefix
        if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix) or "/"
        return app(environ, start_response)

    return mounted


def made_once(view: Callable[..., Any]) -> Callable[..., Response]:
    """A page depends on its address alone, and some take as long to make as ten moves."""

    @lru_cache(maxsize=64)
    def made(root: str, **arguments: str) -> tuple[bytes, str]:
        response = make_response(view(**arguments))
        return response.get_data(), response.content_type

    def serve(**arguments: str) -> Response:
        data, content_type = made(request.script_root, **arguments)
        return Response(data, content_type=content_type)

    return serve


def accepts_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


# What a GET gives depends on no visitor, so there are only so many: every file, and every page.
_gzipped_once = lru_cache(maxsize=512)(gzipped)


def cache_and_compress(response: Response) -> Response:
    if response.direct_passthrough:  # a static file
        if response.status_code != 200:
            return response
        response.cache_control.immutable = True
        response.direct_passthrough = False
        response.make_sequence()
        response.close()
    elif response.is_sequence and not (
        response.content_encoding or len(response.get_data()) >= WORTH_COMPRESSING
    ):
        return response
    else:
        # A page names its release's scripts, so it must never outlive that release.
        response.cache_control.no_cache = True

    if TEXT.search(response.content_type):
        response.vary.add("Accept-Encoding")
        if accepts_gzip() and not response.content_encoding:
            _compress(response)
    return response


def _compress(response: Response) -> None:
    response.content_encoding = "gzip"
    del response.headers["ETag"], response.headers["Accept-Ranges"]
    if response.is_sequence:
        pack = gzipped if request.method == "POST" else _gzipped_once
        response.set_data(pack(response.get_data()))
    else:
        lines = cast("Generator[bytes]", response.response)
        response.response = _line_by_line(lines)
        response.call_on_close(lines.close)


def _line_by_line(lines: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(level=1, wbits=31)  # 31 asks for gzip's framing
    for line in lines:
        yield packer.compress(line) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()
