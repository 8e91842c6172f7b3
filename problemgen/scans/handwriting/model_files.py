"""The handwriting model: from the user's folder, or downloaded once from its makers."""

import hashlib
import os
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import platformdirs

from problemgen.scans.handwriting.recogniser import ALPHABET_FILE, NETWORK_FILE, Recogniser
from problemgen.support.files import write_whole
from problemgen.support.messages import Message, message

FOLDER_VARIABLE = "PROBLEMGEN_HANDWRITING_MODEL"
HOME = "https://huggingface.co/PaddlePaddle/PP-OCRv6_small_rec_onnx"
REVISION = "b8f84f0b80c529de40b4fbb3544b84fa7233a513"
NETWORK_SHA256 = "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"
# The larger file has 21 MB.
_MAX_BYTES = 40_000_000
_PATIENCE_SECONDS = 20


def load_recogniser(download: bool = True) -> Recogniser | Message:
    """The model, or a message that says how to get it. A server passes False, so that no request waits."""
    named = os.environ.get(FOLDER_VARIABLE)
    folder = Path(named).expanduser() if named else platformdirs.user_cache_path("problemgen") / REVISION
    if not named and not _is_cached(folder):
        failure = _download(folder) if download else message("model-not-asked-for")
        if failure:
            return message("model-not-downloaded", failure, HOME)
    try:
        return Recogniser(folder)
    # ONNX Runtime's errors share no narrower class.
    except Exception:
        return message("model-folder-unusable", str(folder), HOME)


def _is_cached(folder: Path) -> bool:
    network = folder / NETWORK_FILE
    return (folder / ALPHABET_FILE).is_file() and network.is_file() and _is_pinned(network.read_bytes())


def _is_pinned(network: bytes) -> bool:
    return hashlib.sha256(network).hexdigest() == NETWORK_SHA256


def _download(folder: Path) -> str | Message | None:
    """What went wrong, if anything did. The alphabet is pinned by the revision alone."""
    try:
        network = _fetch(NETWORK_FILE)
        if not _is_pinned(network):
            return message("model-wrong-digest")
        write_whole(folder / ALPHABET_FILE, _fetch(ALPHABET_FILE))
        write_whole(folder / NETWORK_FILE, network)
    except HTTPError as refusal:
        with refusal:
            return str(refusal)
    except (OSError, HTTPException) as error:
        return str(error)
    return None


def _fetch(name: str) -> bytes:
    with urlopen(f"{HOME}/resolve/{REVISION}/{name}", timeout=_PATIENCE_SECONDS) as response:
        data: bytes = response.read(_MAX_BYTES)
        if response.length:
            raise HTTPException(f"{name}: {len(data)}/{len(data) + response.length}")
        return data
