"""Folders in which a file's name says which text it summarizes."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import chain
from os.path import relpath
from pathlib import Path

from anygist.errors import InputError
from anygist.evaluation.records import Record
from anygist.readers import files_in, read
from anygist.text.characters import fold

_SUMMARY = r"(?:sum|summary|summaries|ref|refs|reference|references|abstracts?|models?|gold)"
_REFERENCE_FOLDER = re.compile(rf"(?<![a-z])(?:{_SUMMARY}|sum.{{1,3}}rios?)(?![a-z])")
_REFERENCE_FILE = re.compile(rf"^{_SUMMARY}(?![a-z])|(?<![a-z]){_SUMMARY}[\W_]?(?:\d*|[a-z])$|sum$")
# TeMário calls a text without its title St-NAME.
_TEXT_AFFIX = re.compile(r"^St-|[-_.](?:text|article|source)$")
# The Urdu corpus glues "sum" to the name.
_PIECES = re.compile(r"\d+|[^\W\d_]+(?=sum$)|[^\W\d_]+")


def records(folder: Path, texts: str | None, references: str | None) -> Iterator[Record]:
    sources = [p for p in files_in(folder / (texts or "")) if texts or not _is_filed(p, folder)]
    summaries = files_in(folder / references) if references else _summaries_in(folder, texts)
    sources = sorted(set(sources) - set(summaries))
    paired = _paired(sources, summaries)
    if not paired:
        raise InputError(
            "it holds no texts with summaries named after them, such as texts/a.txt and"
            " summaries/a.txt; name the two subfolders with --texts and --references"
        )
    _refuse_versions(paired)
    names = Counter(map(_name, paired))
    for path, own in sorted(paired.items()):
        parent = "" if names[_name(path)] == 1 else f"{path.parent.name}/"
        yield Record(parent + _name(path), "", (_text(path),), tuple(map(_text, own)))
    for path in _unpaired(sources, summaries, paired):
        yield Record(relpath(path, folder), "", (), ())


def outputs(folder: Path, ids: Collection[str]) -> dict[str, str]:
    """The files that are named after a record."""
    named = {_key(key): key for key in ids}
    found: dict[str, Path] = {}
    for path in sorted(folder.rglob("[!.]*")):
        key = _key_in(path.name, named) or _key_in(f"{path.parent.name}/{path.name}", named)
        if key and path.is_file() and found.setdefault(named[key], path) != path:
            raise InputError(f"both {found[named[key]]} and {path} summarize {named[key]}")
    return {key: _text(path) for key, path in found.items()}


def _summaries_in(folder: Path, texts: str | None) -> list[Path]:
    """Those in a folder such as `summaries`; failing that, those named like NAMEsum.txt."""
    files = sorted(set(files_in(folder)) - set(files_in(folder / texts) if texts else ()))
    filed = [path for path in files if _is_filed(path, folder)]
    # TeMário keeps machine-made extracts in a folder beside that of its Sum-NAME files.
    others = {path.parent for path in filed if not path.name.startswith("Sum-")}
    if filed:
        return [path for path in filed if path.parent not in others] or filed
    keys = {_key(_name(path)) for path in files_in(folder)}
    return [
        path
        for path in files
        if _REFERENCE_FILE.search(path.stem.lower()) and _key_in(path.stem, keys, whole=False)
    ]


def _is_filed(path: Path, folder: Path) -> bool:
    return bool(_REFERENCE_FOLDER.search(relpath(path.parent, folder).lower()))


def _paired(sources: list[Path], summaries: list[Path]) -> dict[Path, list[Path]]:
    """Each text with its summaries. Subfolders that both sides have, such as topics, must agree."""
    ours, theirs = (
        {part for p in side for part in p.parent.parts} for side in (sources, summaries)
    )
    shared = ours & theirs
    named: dict[frozenset[str], dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in sources:
        named[frozenset(path.parent.parts) & shared][_key(_name(path))].append(path)
    paired: dict[Path, list[Path]] = defaultdict(list)
    for path in summaries:
        near = named[frozenset(path.parent.parts) & shared]
        if key := _key_in(path.stem, near):
            paired[_plainest(near[key], path)].append(path)
    return paired


def _key(name: str) -> str:
    return " ".join(_PIECES.findall(fold(name)))


def _key_in(name: str, keys: Collection[str], *, whole: bool = True) -> str | None:
    """The longest of the keys that stands in a file's name; without `whole`, as a part."""
    pieces = _key(name).split()
    for size in range(len(pieces) if whole else len(pieces) - 1, 0, -1):
        for start in range(len(pieces) - size + 1):
            if (key := " ".join(pieces[start : start + size])) in keys:
                return key
    return None


def _plainest(versions: list[Path], summary: Path) -> Path:
    """Of the texts that share a name: the one without a title, or else the least deep."""
    ranks = {path: (not path.name.startswith("St-"), len(path.parts)) for path in versions}
    best, *others = sorted(versions, key=ranks.__getitem__)
    if others and ranks[others[0]] == ranks[best]:
        raise InputError(f"{summary.name} fits both {best} and {others[0]}; choose with --texts")
    return best


def _refuse_versions(paired: dict[Path, list[Path]]) -> None:
    """Two whole copies of a corpus, such as the Urdu one's two segmentations, must not be mixed."""
    contents: dict[Path, list[str]] = defaultdict(list)
    for path, summaries in paired.items():
        if summaries[0].parent == path.parent:
            contents[path.parent].append(path.name)
    seen: dict[frozenset[str], Path] = {}
    for folder, names in contents.items():
        if len(names) > 1 and (other := seen.setdefault(frozenset(names), folder)) != folder:
            raise InputError(f"{other} and {folder} hold texts of the same names; give one of them")


def _unpaired(
    sources: list[Path], summaries: list[Path], paired: dict[Path, list[Path]]
) -> list[Path]:
    """Files that lie among the paired ones, and are no other form of one, such as NAME_stemmed."""
    used = {*paired, *chain(*paired.values())}
    folders, taken = {path.parent for path in used}, {_key(_name(path)) for path in paired}
    return [
        path
        for path in (*sources, *summaries)
        if path.parent in folders
        and path not in used
        and not _key_in(path.stem, taken, whole=False)
    ]


def _name(path: Path) -> str:
    return _TEXT_AFFIX.sub("", path.stem)


def _text(path: Path) -> str:
    text = read(path).text
    if text.count("#") > max(text.count(" "), len(text) // 10):
        # The Urdu corpus's proper segmentation parts words by #, and has spaces within them.
        return "\n".join(
            " ".join("\u200c".join(word.split()) for word in line.split("#") if word.strip())
            for line in text.splitlines()
        )
    return text
