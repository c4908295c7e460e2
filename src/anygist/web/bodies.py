"""A request's bytes into checked values, and an answer into bytes. Nothing touches the disk."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header

from anygist.errors import InputError
from anygist.web.schemas import MAX_SOURCES, Options

Model = TypeVar("Model", bound=BaseModel)

_FAULTS_SHOWN = 5


class Body(NamedTuple):
    data: bytes
    content_type: str


Job = Callable[[Body], Any]


class Form(NamedTuple):
    files: list[tuple[str, bytes]]  # each one's name and content
    fields: dict[str, str]

    def options(self) -> Options:
        """The fields as options. A blank one is not given, and `parameters` holds JSON."""
        given: dict[str, Any] = {name: value for name, value in self.fields.items() if value}
        if "parameters" in given:
            given["parameters"] = _load(given["parameters"], "parameters")
        with _naming_faults():
            return Options.model_validate(given)


def parse_json(body: Body, model: type[Model]) -> Model:
    given = _load(body.data, "the body")
    if not isinstance(given, dict):
        raise InputError('the body must be a JSON object, as in {"text": "..."}')
    with _naming_faults():
        return model.model_validate(given)


def parse_form(body: Body) -> Form:
    kind, details = parse_options_header(body.content_type)
    if kind.lower() != b"multipart/form-data":
        raise InputError("send files as multipart/form-data, as curl -F files=@report.pdf does")
    form, ended = Form([], {}), []

    def on_field(field: Field) -> None:
        form.fields[_text(field.field_name)] = _text(field.value)
        if len(form.fields) > MAX_SOURCES:
            raise InputError(f"the limit is {MAX_SOURCES:,} fields")

    def on_file(file: File) -> None:
        file.file_object.seek(0)
        content = file.file_object.read()
        if file.file_name or content:  # a browser sends an empty part if no file is chosen
            form.files.append((_text(file.file_name), content))
        if len(form.files) > MAX_SOURCES:
            raise InputError(f"the limit is {MAX_SOURCES:,} files")

    try:
        FormParser(
            "multipart/form-data",
            on_field,
            on_file,
            on_end=lambda: ended.append(True),
            boundary=details.get(b"boundary"),
            config={"MAX_MEMORY_FILE_SIZE": math.inf},
        ).write(body.data)
    except FormParserError as error:
        raise InputError(f"the form cannot be read: {error}") from None
    if not ended:
        raise InputError("the form ends before its last boundary")
    if not form.files:
        raise InputError("the form holds no file; with curl, write -F files=@report.pdf")
    return form


def answer_to(job: Job, body: Body) -> bytes:
    """What a worker runs. It is here so that a worker need not import FastAPI."""
    return to_json(job(body))


def to_json(answer: Any) -> bytes:
    # The escape that Python writes for a lone surrogate is also JSON's.
    text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")


def _load(data: bytes | str, name: str) -> Any:
    try:
        return json.loads(data, strict=False)
    except RecursionError:
        raise InputError(f"{name} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{name} is not JSON: {error}") from None


def _text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace")


@contextmanager
def _naming_faults() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        faults = []
        for fault in error.errors(include_url=False)[:_FAULTS_SHOWN]:
            place = ".".join(map(str, fault["loc"]))
            cause = fault["msg"].removeprefix("Value error, ")
            cause = "there is no such option" if fault["type"] == "extra_forbidden" else cause
            faults.append(f"{place}: {cause}" if place else cause)
        raise InputError("; ".join(faults)) from None
