"""Bytes into text."""

from anygist.errors import InputError


def decode(data: bytes) -> str:
    """The text in bytes of any common encoding, without its byte order mark."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
    if found["encoding"] is None:
        raise InputError(f"it holds binary data ({found['mime_type']}), not text")
    return data.decode(found["encoding"], "replace").removeprefix("\ufeff")
