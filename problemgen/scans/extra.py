"""Whether the libraries that read scans are installed. Ask before importing any module that needs them."""

from importlib.util import find_spec

from problemgen.support.messages import Message, message


def missing_extra() -> Message | None:
    installed = all(map(find_spec, ("cv2", "numpy", "onnxruntime", "pillow_heif", "zxingcpp")))
    return None if installed else message("scan-extra-missing")
