"""A journey through a real nginx on loopback, configured as the manual shows."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from tests.firefox import until
from tests.lms.filling import fill
from tests.web.pages import box, follow, student_urls, words_on
from tests.web.photos.phone import drawing
from tests.web.visitors import answers

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


@contextmanager
def nginx(folder, listener, upstream):
    """Takes over the listener's port, which was held until now so that no other test would be given it."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        pytest.fail("This test needs nginx. `make test` installs it.")
    shown = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    location = shown.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")
    assert location != shown
    text = CONFIGURATION.format(port=listener.getsockname()[1], location=location)
    (folder / "nginx.conf").write_text(text, encoding="utf-8")
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    listener.close()
    with subprocess.Popen(command) as process:
        try:
            # It writes this file once it has the port.
            until((folder / "nginx.pid").exists, "nginx")
            yield
        finally:
            process.terminate()


def test_hand_in_and_the_desk_under_a_path(store, visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        base = f"http://127.0.0.1:{listener.getsockname()[1]}/hw1"
        with serving(store.folder, "--base-url", base) as server, nginx(tmp_path, listener, server.port):
            url = student_urls(store)["001"]
            assert url.startswith(base) and server.desk.startswith(base)
            page = visit("about:blank")
            replies = []
            page.on("response", replies.append)
            page.goto(url.removesuffix("/"))
            with page.expect_response("**/save"):
                box(page, "1a_half").fill("3/4")
            with page.expect_download() as sheet:
                page.get_by_role("link", name="Download PDF").click()
            # Larger than nginx takes by default.
            filled = fill(sheet.value.path().read_bytes(), {"1b_quarter": "4"})
            filled += b" " * 2_000_000
            page.set_input_files("#file", {"name": "a.pdf", "mimeType": "application/pdf", "buffer": filled})
            expect(box(page, "1b_quarter")).to_have_value("4")
            assert answers(store).items() >= {"1a_half": "3/4", "1b_quarter": "4"}.items()
            # Larger than any PDF may be.
            picture = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": drawing() + bytes(12_000_000)}
            page.set_input_files(".attaching input", picture)
            expect(page.locator(".attaching")).to_contain_text("The picture is handed in.")
            assert [name for name in store.boxes if name in words_on(page)] == []

            page.goto(server.desk)
            follow(page, "Student One")
            expect(page.locator("main")).to_contain_text("3/4")
            assert [
                reply.url for reply in replies if reply.status >= 400 or not reply.url.startswith(base)
            ] == []

            page.goto(url + "mistyped/address")
            follow(page, "first page")
            expect(box(page, "1a_half")).to_have_value("3/4")
    logs = "".join(log.read_text(encoding="utf-8") for log in tmp_path.glob("*.log"))
    assert url.split("/")[-2] not in logs
