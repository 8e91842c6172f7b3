import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from problemgen.scans.handwriting import model_files
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE, REVISION, load_recogniser
from problemgen.scans.handwriting.recogniser import Recogniser


@pytest.fixture(autouse=True)
def hub(model_folder, tmp_path, monkeypatch):
    """A server of our own in the hub's place. It gives the paths that it was asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            asked.append(path)
            return super().translate_path(path.removeprefix(f"/resolve/{REVISION}"))

    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=model_folder))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    digest = hashlib.sha256((model_folder / "inference.onnx").read_bytes()).hexdigest()
    monkeypatch.setattr(model_files, "HOME", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(model_files, "NETWORK_SHA256", digest)
    monkeypatch.setattr(model_files.platformdirs, "user_cache_path", lambda _: tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv(FOLDER_VARIABLE, raising=False)
    yield asked
    server.shutdown()
    server.server_close()


def test_the_model_is_downloaded_once_and_again_if_it_is_damaged(hub, tmp_path):
    assert isinstance(load_recogniser(), Recogniser) and isinstance(load_recogniser(), Recogniser)
    assert hub == [f"/resolve/{REVISION}/inference.onnx", f"/resolve/{REVISION}/inference.yml"]
    (tmp_path / REVISION / "inference.onnx").write_bytes(b"half")
    assert isinstance(load_recogniser(), Recogniser) and len(hub) == 4


def test_another_file_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(model_files, "NETWORK_SHA256", "0" * 64)
    assert load_recogniser().details[0].code == "model-wrong-digest"
    assert not list(tmp_path.iterdir())


def test_a_refusal_says_how_to_get_the_model(monkeypatch):
    monkeypatch.setattr(model_files, "HOME", model_files.HOME + "/elsewhere")
    told = str(load_recogniser())
    assert "404" in told and FOLDER_VARIABLE in told


def test_nothing_is_fetched_when_a_folder_is_named_or_waiting_is_not_allowed(
    hub, model_folder, tmp_path, monkeypatch
):
    assert FOLDER_VARIABLE in str(load_recogniser(download=False))
    monkeypatch.setenv(FOLDER_VARIABLE, str(model_folder))
    assert isinstance(load_recogniser(), Recogniser)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    assert load_recogniser().code == "model-folder-unusable"
    (tmp_path / "inference.onnx").write_bytes((model_folder / "inference.onnx").read_bytes())
    (tmp_path / "inference.yml").write_text("PostProcess: {character_dict: [a, b]}")
    assert load_recogniser().code == "model-folder-unusable"
    assert not hub
