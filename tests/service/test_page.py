"""The drop-box's page, in Chromium or Chrome."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
TOKEN = "0123456789abcdef"

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium or Chrome on the PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE) as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def send(page, files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.get_by_label("Choose or drop files").set_input_files(chosen)
    page.get_by_role("button", name="Normalise").click()


def downloaded(page, name):
    expect(button := page.get_by_role("button", name="Download the zip")).to_be_visible()
    with page.expect_download() as download:
        button.click()
    with zipfile.ZipFile(download.value.path()) as archive:
        return archive.read(name)


def test_files_go_in_and_a_zip_comes_back(serve, page, held, job_folders):
    client = serve()
    page.goto(str(client.base_url))
    page.get_by_label("Format").select_option("text")
    send(page, {"é.txt": b"I haue loue", "&lt;b.xml": b"<p><img></p>"})
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    held.set()
    assert downloaded(page, "é.txt") == b"I have love"
    expect(page.get_by_role("status")).to_contain_text("2 files: 1 written, 1 failed")
    expect(page.get_by_role("listitem")).to_contain_text("&lt;b.xml")
    page.get_by_role("button", name="Delete").click()
    client.until(lambda: not list(job_folders.iterdir()))


def test_a_token_and_a_dropped_file(serve, page):
    page.goto(str(serve(token=TOKEN).base_url))
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the token.")
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    dropped = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['haue'], 'a.txt')); return d }"
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Normalise").click()
    assert b'<normalised orig="haue"' in downloaded(page, "a.txt.xml")


def test_refusals_are_shown_as_text(serve, page):
    page.goto(str(serve(upload_bytes=1000).base_url))
    expect(page.get_by_label("Format")).to_be_visible()
    send(page, {"a.txt": b"a" * 2000})
    expect(page.get_by_role("alert")).to_contain_text("larger than the limit")
    send(page, {"<img src=x>.txt": b"haue"})
    expect(page.get_by_role("alert")).to_contain_text("<img src=x>.txt")


def test_another_sites_page_cannot_start_a_job(serve, page, job_folders):
    service, other = serve(), serve()
    # Only its address is wanted: a page of its own would be stopped by its own policy first.
    page.route(
        f"{other.base_url}/form",
        lambda route: route.fulfill(content_type="text/html", body=FORM.format(service.base_url)),
    )
    page.goto(f"{other.base_url}/form")
    page.set_input_files("input", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"haue"})
    with page.expect_response("**/v1/jobs") as answer:
        page.click("button")
    assert (answer.value.status, list(job_folders.iterdir())) == (403, [])


FORM = '<form method="post" enctype="multipart/form-data" action="{}/v1/jobs"><input type="file" name="files"><button>'
