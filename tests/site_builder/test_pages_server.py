import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.pages_server import pages_server
from tests.site_builder.fetching import fetch


@pytest.fixture
def server(tmp_path):
    site = tmp_path / "site"
    (site / "é a").mkdir(parents=True)
    (site / "index.html").write_text("home")
    (site / "404.html").write_text("lost")
    (site / "app.js").write_text("code;" * 10_000)
    (site / "é a/index.html").write_text("nested")
    (tmp_path / "outside.txt").write_text("outside")
    with pages_server(site) as server:
        yield server


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        ("/repo/", 200, b"home"),
        ("/repo/index?x=1", 200, b"home"),
        ("/repo/%C3%A9%20a/", 200, b"nested"),
        ("/repo/Index.html", 404, b"lost"),
        ("/repo/a/b/c.html", 404, b"lost"),
        ("/repo/app.js/", 404, b"lost"),
        ("/repo/../outside.txt", 404, b"lost"),
        ("/index.html", 404, b"Not found"),
    ],
)
def test_paths(server, path, status, body):
    answer = fetch(server, path)
    assert (answer.status, answer.body) == (status, body)


def test_folders_gain_a_slash(server):
    assert server.url.endswith("/repo/")
    assert fetch(server, "/repo?q").headers["Location"] == "/repo/?q"


def test_compresses_caches_and_logs(server):
    answer = fetch(server, "/repo/app.js", {"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(answer.body) == b"code;" * 10_000
    assert answer.headers["Cache-Control"] == "max-age=600"
    assert server.requests == [("/repo/app.js", 200, len(answer.body))]


def test_missing(server):
    server.missing.add("app")
    assert fetch(server, "/repo/app.js").status == 404


def test_a_held_request_is_overtaken(server):
    server.hold("app")
    with ThreadPoolExecutor() as pool:
        held = pool.submit(fetch, server, "/repo/app.js")
        with pytest.raises(TimeoutError):
            held.result(timeout=0.1)
        assert fetch(server, "/repo/").status == 200
        server.release()
        assert held.result().status == 200


def test_connections_share_one_link(tmp_path):
    with pages_server(tmp_path, megabits=8) as server:
        arrivals = [server.wait_for_link(500_000, ready_at=0) for _ in range(2)]
    assert arrivals == [0.5, 1.0]
