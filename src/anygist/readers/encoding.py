"""Bytes into text."""

from anygist.errors import InputError


def decode(data: bytes) -> str:
    """The text in bytes of any common encoding, without its byte order mark."""
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
    if found["encoding"] is None:
        raise InputError(f"it holds binary data ({found['mime_type']}), not text")
    return found["encoding"]
