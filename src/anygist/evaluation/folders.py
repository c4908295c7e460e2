"""Folders in which a file's name says which text it summarizes."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from anygist.errors import InputError
from anygist.evaluation.records import Record
from anygist.readers import files_in, read
from anygist.text.characters import fold

_SUMMARY = r"(?:sum|summary|summaries|ref|refs|reference|references|abstracts?|models?|gold)"
_REFERENCE_FOLDER = re.compile(rf"(?<![a-z])(?:{_SUMMARY}|sum.{{1,3}}rios?)(?![a-z])")
_REFERENCE_FILE = re.compile(rf"^{_SUMMARY}(?![a-z])|(?<![a-z]){_SUMMARY}[\W_]?(?:\d*|[a-z])$")
# TeMário calls a text without its title St-NAME.
_TEXT_AFFIX = re.compile(r"^st-|[-_.](?:text|article|source)$")
_PIECES = re.compile(r"\d+|[^\W\d_]+")


def records(folder: Path, texts: str | None, references: str | None) -> Iterator[Record]:
    sources, summaries = _sorted_files(folder, texts, references)
    named: dict[str, list[Path]] = defaultdict(list)
    for path in sources:
        named[_key(_TEXT_AFFIX.sub("", path.stem.lower()))].append(path)
    paired: dict[Path, list[Path]] = defaultdict(list)
    for path in summaries:
        if key := _key_in(path.stem, named):
            paired[_nearest(named[key], path)].append(path)
    if not paired:
        raise InputError(
            "it holds no texts with summaries named after them, such as texts/a.txt and"
            " summaries/a.txt; name the two subfolders with --texts and --references"
        )
    _refuse_versions(paired)
    everything = {**paired, **{path: [] for path in _unpaired(sources, paired, named)}}
    names = Counter(map(_name, everything))
    for path, own in sorted(everything.items()):
        key = _name(path) if names[_name(path)] == 1 else f"{path.parent.name}/{_name(path)}"
        yield Record(key, "", (_text(path),) if own else (), tuple(map(_text, own)))


def outputs(folder: Path, ids: Collection[str]) -> dict[str, str]:
    """The files that are named after a record."""
    named = {_key(key): key for key in ids}
    found: dict[str, Path] = {}
    for path in sorted(folder.rglob("[!.]*")):
        key = _key_in(path.name, named) or _key_in(f"{path.parent.name}/{path.name}", named)
        if key and path.is_file() and found.setdefault(named[key], path) != path:
            raise InputError(f"both {found[named[key]]} and {path} summarize {named[key]}")
    return {key: _text(path) for key, path in found.items()}


def _sorted_files(
    folder: Path, texts: str | None, references: str | None
) -> tuple[list[Path], list[Path]]:
    """The files that may be texts, and those that may be references."""
    files = files_in(folder)
    sources = files_in(folder / texts) if texts else files
    if references:
        summaries = files_in(folder / references)
    else:
        files = sorted(set(files) - set(sources)) if texts else files
        summaries = [path for path in files if _is_reference(path.relative_to(folder))]
    marked = {path for path in sources if not texts and _is_reference(path.relative_to(folder))}
    return sorted(set(sources) - set(summaries) - marked), summaries


def _is_reference(path: Path) -> bool:
    named = _REFERENCE_FILE.search(path.stem.lower())
    return bool(named or _REFERENCE_FOLDER.search(path.parent.as_posix().lower()))


def _key(name: str) -> str:
    return " ".join(_PIECES.findall(fold(name)))


def _key_in(name: str, keys: Collection[str]) -> str | None:
    """The longest of the keys that stands whole in a file's name."""
    pieces = _key(name).split()
    for size in range(len(pieces), 0, -1):
        for start in range(len(pieces) - size + 1):
            if (key := " ".join(pieces[start : start + size])) in keys:
                return key
    return None


def _nearest(sources: list[Path], summary: Path) -> Path:
    """Of the texts that share a name, the one that goes with this summary."""

    def nearness(path: Path) -> tuple[int, bool, int]:
        shared = len(set(path.parent.parts) & set(summary.parent.parts))
        return shared, path.name.lower().startswith("st-"), -len(path.parts)

    best, *others = sorted(sources, key=nearness, reverse=True)
    if others and nearness(others[0]) == nearness(best):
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
    sources: list[Path], paired: Collection[Path], named: dict[str, list[Path]]
) -> Iterator[Path]:
    """Texts that lie among the paired ones, and are no other form of one, such as NAME_stemmed."""
    folders = {path.parent for path in paired}
    taken = {key for key, paths in named.items() if any(path in paired for path in paths)}
    for path in sources:
        if path.parent in folders and path not in paired and not _key_in(path.stem, taken):
            yield path


def _name(path: Path) -> str:
    return re.sub(_TEXT_AFFIX.pattern, "", path.stem, flags=re.IGNORECASE)


def _text(path: Path) -> str:
    text = read(path).text
    if text.count("#") > max(text.count(" "), len(text) // 10):
        # The Urdu corpus's proper segmentation parts words by #, and has spaces within them.
        return "\n".join(
            " ".join("\u200c".join(word.split()) for word in line.split("#") if word.strip())
            for line in text.splitlines()
        )
    return text
