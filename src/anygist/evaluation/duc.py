"""The files of the Document Understanding Conferences, once their archives are unpacked."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from anygist.errors import InputError
from anygist.evaluation.records import Record
from anygist.evaluation.rows import text_in

# A summary as ROUGE takes it: topic, P(er document) or M(ulti), size, selector, author, document.
# People have letters and systems have numbers.
_MODEL = re.compile(r"(D\d+)\.([MP])\.(\d+)\.[A-Z]\.[A-Z](?:\.(.+))?")
_TOPIC = re.compile(r"d\d+", re.IGNORECASE)
_TAG = re.compile(r"<(/?)(\w+)([^<>]*)>")
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_BODY = ("TEXT", "LP", "LEADPARA")


class _Model(NamedTuple):
    task: str  # such as perdoc-100 or multi-100
    key: str  # of its document or topic
    text: str


def is_in(folder: Path) -> bool:
    return any(_opens_with(path, b"<DOC>") for path in _files(folder))


def records(folder: Path, texts: str | None, task: str | None) -> Iterator[Record]:
    documents: dict[str, str] = {}
    topics: dict[str, dict[str, str]] = defaultdict(dict)
    for path in _files(folder / (texts or "")):
        if _opens_with(path, b"<DOC>"):
            key, text = _document(text_in(path), path.name)
            topics[_topic(path.parent.name)][key] = documents.setdefault(key, text)
    tasks: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in _files(folder):
        for model in _models(path):
            tasks[model.task][model.key].append(model.text)
    task = _chosen(sorted(tasks), task)
    sources = {key: tuple(found.values()) for key, found in topics.items()}
    if task.startswith("perdoc"):
        sources = {key: (text,) for key, text in documents.items()}
    for key in sorted(sources.keys() | tasks[task].keys()):
        yield Record(key, "en", sources.get(key, ()), tuple(dict.fromkeys(tasks[task][key])))


def _chosen(tasks: list[str], task: str | None) -> str:
    if not tasks:
        raise InputError(
            "it holds DUC's documents but none of its summaries; unpack them there too"
        )
    if task in tasks or (task is None and len(tasks) == 1):
        return task or tasks[0]
    raise InputError(f"choose DUC's task with --references: {', '.join(tasks)}")


def _files(folder: Path) -> list[Path]:
    """DUC's topics are folders such as d061j; only its ROUGE models lie elsewhere."""
    return sorted(
        path
        for path in folder.rglob("[!.]*")
        if (_TOPIC.match(path.absolute().parent.name) or _MODEL.fullmatch(path.name))
        and path.is_file()
    )


def _opens_with(path: Path, tag: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(100).lstrip().upper().startswith(tag)


def _topic(name: str) -> str:
    return re.sub(r"(?<=\d)[a-z]+$", "", name.lower())


def _document(markup: str, name: str) -> tuple[str, str]:
    number = next((text.strip() for _, text in _elements(markup, "DOCNO")), name)
    return number, "\n\n".join(_prose(text) for _, text in _elements(markup, *_BODY))


def _models(path: Path) -> Iterator[_Model]:
    if named := _MODEL.fullmatch(path.name):
        topic, kind, size, document = named.groups()
        task = f"{'perdoc' if kind == 'P' else 'multi'}-{size}"
        yield _Model(task, document or topic.lower(), text_in(path))
    elif _opens_with(path, b"<SUM"):
        for tag, text in _elements(text_in(path), "SUM"):
            about = {key.upper(): "".join(value.split()) for key, value in _ATTRIBUTE.findall(tag)}
            if not about.get("SUMMARIZER", "").isdigit():
                task = f"{about.get('TYPE', '')}-{about.get('SIZE', '')}".lower()
                key = about.get("DOCREF", "") if "perdoc" in task else _topic(path.parent.name)
                yield _Model(task, key, _prose(text))


def _elements(markup: str, *names: str) -> Iterator[tuple[str, str]]:
    """The attributes and content of each. This SGML is too loose for an XML parser."""
    opened = None
    for tag in _TAG.finditer(markup):
        if tag[2].upper() in names:
            if opened:
                yield opened[3], markup[opened.end() : tag.start()]
            opened = None if tag[1] else tag


def _prose(markup: str) -> str:
    """Lines are wrapped; a tag, an indent or a blank line opens a paragraph."""
    text = _TAG.sub(lambda tag: "\n\n" if tag[2].upper() == "P" else "", markup)
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n(?:\s{2}|\t|\r?\n)", text))
    return html.unescape("\n\n".join(filter(None, paragraphs)))
