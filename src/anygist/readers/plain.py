"""Plain text, left as it is so that offsets index the user's file."""

from anygist.text.document import Document


def parse(text: str) -> Document:
    return Document(text)
