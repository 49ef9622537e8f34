import os
import shutil
from pathlib import Path
from threading import Thread

import pytest
import urllib3
from selenium import webdriver
from werkzeug import Request, Response
from werkzeug.serving import make_server

WATCH = Path(__file__).with_name("watch.js")


def program(*names):
    """Given no path, Selenium would go and download one."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} isn't on PATH: see docs/platforms.md")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Without this it ignores geckodriver's setting, and asks Mozilla for experiments.
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=env))


def webkit():
    # Under C.UTF-8 it gives its language as "C", which is no language's tag.
    env = os.environ | {"LC_ALL": "C"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(scope="session", params=[firefox, webkit])
def browser(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture(scope="session")
def watched_site(site):
    """The site, with watch.js added to its pages. WebKit's driver can't report a script's error."""

    @Request.application
    def relay(request):
        if request.path == "/watch.js":
            return Response(WATCH.read_bytes(), mimetype="text/javascript")
        reply = urllib3.request(
            request.method,
            site + request.full_path,
            body=request.data,
            headers={**request.headers, "Connection": "close"},
            preload_content=False,
        )
        for name in ["Content-Length", "Transfer-Encoding", "Connection"]:
            reply.headers.discard(name)
        if reply.headers["Content-Type"].startswith("text/html"):
            body = reply.read().replace(b"<head>", b'<head><script src="/watch.js"></script>')
            reply.headers.discard("Content-Encoding")
        else:
            body = reply.stream(decode_content=False)
        return Response(body, reply.status, list(reply.headers.items()))

    server = make_server("127.0.0.1", 0, relay, threaded=True)
    Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
