"""One run of characters, on one line, to text with the model's confidence in each."""

import re
import string
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml

from problemgen.scans.pixels import Pixels

NETWORK_FILE, ALPHABET_FILE = "inference.onnx", "inference.yml"
_HEIGHT, INK_HEIGHT, _SIDE = 48, 36, 4
# The weight of a character that has no place in the answer, beside one that has.
_UNLIKELY = 0.05
# The weight of "no character". The model is more apt to drop a character than to add one.
_NOTHING = 0.3

_CHARACTERS = string.digits + string.ascii_letters + ".+-/()[]{}=<>%;π∞≤≥"
_UNUSUAL_IN_NUMBERS = string.ascii_letters.replace("e", "")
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
_ALIKE_IN_NUMBERS = {
    "0": "D",
    "1": "iA",
    "2": "zZ",
    "4": "h",
    "5": "sS",
    "6": "bG",
    "7": "tT?了",
    "8": "B&",
    "9": "gq",
}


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
        self._in_formulas = _folding(alphabet, [_ALIKE], unlikely="")
        self._in_numbers = _folding(alphabet, [_ALIKE, _ALIKE_IN_NUMBERS], _UNUSUAL_IN_NUMBERS)

    def read(self, dark: Pixels, numeric: bool) -> list[Character]:
        """`dark` is cropped to the ink, which is `INK_HEIGHT` high and 255 at its darkest."""
        width = dark.shape[1]
        line = np.zeros((_HEIGHT, max(32, -(-(width + 2 * _SIDE) // 8) * 8)), np.uint8)
        top, left = (_HEIGHT - INK_HEIGHT) // 2, (line.shape[1] - width) // 2
        line[top:-top, left : left + width] = dark
        probabilities = self._probabilities(line)
        step = line.shape[1] / len(probabilities)
        places = (np.arange(len(probabilities)) + 0.5) * step - left
        characters = _decode(probabilities, self._in_formulas, places)
        if not numeric or re.search("1n|0g|exp|inf", "".join(character.text for character in characters)):
            return characters
        return _decode(probabilities, self._in_numbers, places)

    def _probabilities(self, line: Pixels) -> Pixels:
        image = np.repeat((1 - line.astype(np.float32) / 127.5)[None, None], 3, axis=1)
        return np.asarray(self._session.run(None, {self._session.get_inputs()[0].name: image})[0][0])


def _folding(alphabet: list[str], tables: list[dict[str, str]], unlikely: str) -> tuple[Pixels, Pixels]:
    """The model's classes that matter, and a matrix that sums them into "no character" and `_CHARACTERS`."""
    meant = {"": 0, " ": 0} | {character: index for index, character in enumerate(_CHARACTERS, 1)}
    for table in tables:
        meant |= {other: meant[character] for character, others in table.items() for other in others}
    classes = [index for index, character in enumerate(alphabet) if character in meant]
    weights = [_NOTHING, *(_UNLIKELY if character in unlikely else 1 for character in _CHARACTERS)]
    return np.array(classes), np.diag(weights)[[meant[alphabet[index]] for index in classes]]


def _decode(probabilities: Pixels, folding: tuple[Pixels, Pixels], places: Pixels) -> list[Character]:
    classes, sums = folding
    known = probabilities[:, classes]
    folded = known @ sums
    folded /= (folded.sum(axis=1) + _UNLIKELY * np.abs(1 - known.sum(axis=1)))[:, None]
    characters: list[Character] = []
    previous = 0
    for frame, best, place in zip(folded, folded.argmax(axis=1).tolist(), places, strict=True):
        if best:
            # Doubt about which frame a character falls in is no doubt about the character.
            character = Character(_CHARACTERS[best - 1], float(frame[best] / (1 - frame[0])), float(place))
            if best != previous:
                characters.append(character)
            elif character.confidence > characters[-1].confidence:
                characters[-1] = character
        previous = best
    return characters
