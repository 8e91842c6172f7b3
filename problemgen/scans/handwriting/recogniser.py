"""One run of characters, on one line, to text with the model's confidence in each."""

import string
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml

from problemgen.scans.pixels import Pixels

NETWORK_FILE, ALPHABET_FILE = "inference.onnx", "inference.yml"
# The model's time goes with the line's width, so the ink is set as small as it is still read well.
_HEIGHT, _INK_HEIGHT, _SIDE = 48, 30, 4
_WIDEST = 1200
# The weight of a character that has no place in the answer, beside one that has.
_UNLIKELY = 0.05

_CHARACTERS = string.digits + string.ascii_letters + ".+-/()[]{}=<>%;π∞≤≥"
_UNUSUAL_IN_NUMBERS = set(string.ascii_letters) - {"e"}
# The model knows thousands of characters, and shares its confidence among those that look alike.
_ALIKE = {
    "0": "oO〇οΟоО°○Ø",
    "1": "l|I丨ΛΙІ∧^人入λ",
    ".": ",，。、·'’",
    "-": "—–−_一~",
    "(": "（",
    ")": "）",
    "x": "X×χ",
    "y": "Y",
    "z": "Z",
}
_ALIKE_IN_NUMBERS = {"0": "D", "1": "i", "2": "zZ", "4": "h", "5": "sS", "6": "bG", "9": "gq"}


@dataclass(frozen=True, slots=True)
class Character:
    text: str
    confidence: float
    # Where the model saw it, in the run's own pixels.
    x: float


class Recogniser:
    """One of these serves any number of threads."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        settings = yaml.load((folder / ALPHABET_FILE).read_bytes(), loader)
        # The first class is "no character", and the last is a space.
        alphabet = ["", *map(str, settings["PostProcess"]["character_dict"]), " "]
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / NETWORK_FILE, options, ["CPUExecutionProvider"])
        if self._probabilities(np.zeros((_HEIGHT, _HEIGHT), np.uint8)).shape[1] != len(alphabet):
            raise ValueError(ALPHABET_FILE)
        self._in_formulas = _folding(alphabet, [_ALIKE], letters=1)
        self._in_numbers = _folding(alphabet, [_ALIKE, _ALIKE_IN_NUMBERS], letters=_UNLIKELY)

    def read(self, dark: Pixels, numeric: bool, stretch: float) -> list[Character]:
        """`dark` is cropped to the ink, which is 255 at its darkest."""
        factor = _INK_HEIGHT / dark.shape[0]
        width = min(max(2, round(dark.shape[1] * factor * stretch)), _WIDEST)
        method = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
        line = np.zeros((_HEIGHT, max(32, -(-(width + 2 * _SIDE) // 8) * 8)), np.uint8)
        top, left = (_HEIGHT - _INK_HEIGHT) // 2, (line.shape[1] - width) // 2
        line[top:-top, left : left + width] = cv2.resize(dark, (width, _INK_HEIGHT), interpolation=method)
        probabilities = self._probabilities(line)
        step = line.shape[1] / len(probabilities)
        places = ((np.arange(len(probabilities)) + 0.5) * step - left) * dark.shape[1] / width
        characters = _decode(probabilities, self._in_formulas, places)
        text = "".join(character.text for character in characters)
        if numeric and not any(name in text for name in ("1n", "0g", "exp", "inf")):
            return _decode(probabilities, self._in_numbers, places)
        return characters

    def _probabilities(self, line: Pixels) -> Pixels:
        image = np.repeat((1 - line.astype(np.float32) / 127.5)[None, None], 3, axis=1)
        return np.asarray(self._session.run(None, {self._session.get_inputs()[0].name: image})[0][0])


def _folding(alphabet: list[str], tables: list[dict[str, str]], letters: float) -> tuple[list[int], Pixels]:
    """The model's classes that matter, and a matrix that sums them into "no character" and `_CHARACTERS`."""
    meant = {"": 0, " ": 0} | {character: index for index, character in enumerate(_CHARACTERS, 1)}
    for table in tables:
        meant |= {other: meant[character] for character, others in table.items() for other in others}
    classes = [index for index, character in enumerate(alphabet) if character in meant]
    weights = [1, *(letters if character in _UNUSUAL_IN_NUMBERS else 1 for character in _CHARACTERS)]
    return classes, np.diag(weights)[[meant[alphabet[index]] for index in classes]]


def _decode(probabilities: Pixels, folding: tuple[list[int], Pixels], places: Pixels) -> list[Character]:
    classes, sums = folding
    known = probabilities[:, classes]
    folded = known @ sums
    folded /= (folded.sum(axis=1) + _UNLIKELY * np.abs(1 - known.sum(axis=1)))[:, None]
    characters: list[Character] = []
    previous = 0
    for frame, place in zip(folded, places, strict=True):
        best = int(frame.argmax())
        if best:
            # Doubt about which frame a character falls in is no doubt about the character.
            character = Character(_CHARACTERS[best - 1], float(frame[best] / (1 - frame[0])), float(place))
            if best != previous:
                characters.append(character)
            elif character.confidence > characters[-1].confidence:
                characters[-1] = character
        previous = best
    return characters
