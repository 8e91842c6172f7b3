"""A file that goes with a question or a variant, such as a picture or a table of data."""

import hashlib
import zlib
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

# It packs a table nearly as tightly as the usual level does, in a third of the time.
_PACKING = 3


@dataclass(frozen=True, slots=True)
class Companion:
    """Any record may hold one. JSON has only its name and digest, so that its bytes can be kept once.

    Pydantic's `context` carries the bytes: for writing, a dictionary that receives them by digest, and
    for reading, a function from a digest to them.
    """

    # With forward slashes, from the question's folder.
    name: str
    digest: str
    packed: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name, hashlib.sha256(content).hexdigest(), zlib.compress(content, _PACKING))

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.packed)

    def as_address(self, media_type: str) -> str:
        return f"data:{media_type};base64,{b64encode(self.content).decode('ascii')}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        from pydantic_core import core_schema

        def read(reference: dict[str, str], info: Any) -> Companion:
            fetch: Callable[[str], bytes] = info.context
            return cls(reference["name"], reference["digest"], fetch(reference["digest"]))

        def write(companion: Companion, info: Any) -> dict[str, str]:
            if info.context is not None:
                info.context[companion.digest] = companion.packed
            return {"name": companion.name, "digest": companion.digest}

        writing = core_schema.plain_serializer_function_ser_schema(write, info_arg=True)
        return core_schema.with_info_plain_validator_function(read, serialization=writing)
