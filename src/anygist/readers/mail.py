"""Saved mail, and web pages saved as one file: the body, without headers or attachments."""

from dataclasses import replace
from email import message_from_bytes, policy

from anygist.errors import InputError
from anygist.readers import plain
from anygist.readers.encoding import decode
from anygist.text.document import Document


def parse(data: bytes) -> Document:
    try:
        message = message_from_bytes(data, policy=policy.default)
        body, subject = message.get_body(("plain", "html")), str(message["subject"] or "")
    except (IndexError, AttributeError, ValueError) as error:  # the header parser lets these out
        raise InputError("it is a mail with damaged headers") from error
    if body is None:
        raise InputError("it is a mail without text; save its attachments and give those")
    content = body.get_payload(decode=True)
    text = decode(content) if isinstance(content, bytes) else ""
    if body.get_content_subtype() == "html":
        from anygist.readers import html

        document = html.parse(text)
    else:
        document = plain.parse(text)
    return replace(document, title=subject or document.title)
