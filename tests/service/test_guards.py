import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

TOKEN = "0123456789abcdef"
TEXT = {"text": "I haue"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "["},
    ],
    ids=str,
)
def test_other_sites_are_refused(serve, headers):
    client = serve()
    for method, path in (("POST", "normalise"), ("OPTIONS", "normalise"), ("POST", "jobs"), ("GET", "about")):
        answer = client.request(method, f"/v1/{path}", json=TEXT, headers=headers)
        assert (answer.status_code, "access-control-allow-origin" in answer.headers) == (403, False)


@pytest.mark.parametrize("host", ["localhost:8273", "127.0.0.1:8273", "[::1]:8273", "LOCALHOST"])
def test_its_own_page_is_answered(serve, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert serve().post("/v1/normalise", json=TEXT, headers=headers).json()["text"] == "I have"


def test_another_site_may_link_to_the_page_but_not_frame_it(serve):
    answer = serve().get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"})
    assert answer.status_code == 200
    assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]


def test_every_route_needs_the_token(serve):
    client = serve(token=TOKEN)
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            for given in (b"", b"Bearer", b"Bearer 0123456789abcdeg", b"Bearer \xe9", f"Basic {TOKEN}".encode()):
                assert client.request(method, path, headers={b"Authorization": given}).status_code == 401
    right = {"Authorization": f"Bearer {TOKEN}", "Host": "archive.example"}
    assert client.post("/v1/normalise", json=TEXT, headers=right).json()["text"] == "I have"
    assert client.post("/v1/normalise", json=TEXT, headers=right | {"Origin": "null"}).status_code == 403


def test_sizes_are_limited_whether_or_not_they_are_declared(serve, job_folders):
    client = serve(request_bytes=1000, upload_bytes=5000)
    form = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
    for path, kind, start, limit in (
        ("normalise", "application/json", b'{"text": "', "0.001 MB"),
        ("jobs", "multipart/form-data; boundary=b", form, "0.005 MB"),
    ):
        pieces = [start, *[b"haue " * 100] * 20]
        for body in (b"".join(pieces), iter(pieces)):
            answer = client.post(f"/v1/{path}", content=body, headers={"Content-Type": kind})
            assert (answer.status_code, limit in answer.json()["detail"]) == (413, True)
    assert not list(job_folders.iterdir())
    assert client.post("/v1/normalise", json=TEXT).status_code == 200


def test_an_upload_that_stalls_gives_up_its_place(serve, job_folders):
    client = serve(seconds_to_send=0.2)
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        head = (
            "POST /v1/jobs HTTP/1.1|Host: localhost|Content-Type: multipart/form-data; boundary=b|Content-Length: 9||"
        )
        connection.sendall(head.replace("|", "\r\n").encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 408")
    assert not list(job_folders.iterdir())


def test_waiting_requests_are_limited(serve, tiny, monkeypatch):
    begun, released, normalise = threading.Event(), threading.Event(), tiny.normalise
    monkeypatch.setattr(tiny, "normalise", lambda text: begun.set() or (released.wait(30) and normalise(text)))
    client = serve(requests_at_once=1)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/v1/normalise", json=TEXT)
        assert begun.wait(30)
        second = client.post("/v1/normalise", json=TEXT)
        released.set()
    assert (first.result().status_code, second.status_code, second.headers["retry-after"]) == (200, 429, "5")
    client.until(lambda: client.get("/v1/about").status_code == 200)
