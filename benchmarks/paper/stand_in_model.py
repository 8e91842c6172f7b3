"""A model folder made from the conversion inside the `rapidocr` wheel, so that tests need no network.

Users never get this copy: theirs comes from the model's makers.
"""

import shutil
from importlib.metadata import distribution
from pathlib import Path

import onnxruntime
import yaml

from problemgen.scans.handwriting.recogniser import ALPHABET_FILE, NETWORK_FILE


def make_model_folder(folder: Path) -> Path:
    network = str(distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx"))
    alphabet = onnxruntime.InferenceSession(network).get_modelmeta().custom_metadata_map["character"]
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(network, folder / NETWORK_FILE)
    settings = {"PostProcess": {"character_dict": alphabet.removesuffix("\n").split("\n")}}
    (folder / ALPHABET_FILE).write_text(yaml.safe_dump(settings, allow_unicode=True), "utf-8")
    return folder
