"""ROUGE in any script. On ASCII text it equals ROUGE-1.5.5.

Lin, "ROUGE: A Package for Automatic Evaluation of Summaries" (2004).
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, NamedTuple

import numpy as np

from anygist.arrays import Floats, Ints
from anygist.errors import InputError, InputTypeError
from anygist.evaluation.limits import byte_limited, word_limited
from anygist.evaluation.overlap import count_overlaps
from anygist.evaluation.tokens import Tokens, ascii_only, tokenize
from anygist.methods.checks import check_choice, check_count
from anygist.summary import Summary
from anygist.text.document import Source, text_of

Text = Source | Summary
Pair = tuple[str, str]  # a candidate and one of its references

_VERSION = 1  # of the rules; raise it whenever a score could change
_METRIC = re.compile(r"rouge-(?:[1-9]|l|su?[0-9])")
_BATCH_CHARS = 50_000


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


class RougeScores(dict[str, Score]):
    """A Score for each metric, and the `signature` of the settings that gave them."""

    signature: str


@dataclass(frozen=True, kw_only=True)
class Rouge:
    """Settings for scoring. For ROUGE-L, each line of a text is a sentence."""

    metrics: Sequence[str] = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-su4")
    combine: Literal["pool", "best"] = "pool"  # several references; "best" is by recall
    stem: bool | Callable[[str], str] = False  # True is Porter's stemmer, for English
    max_words: int | None = None
    max_bytes: int | None = None
    tokenizer: Literal["unicode", "perl"] = "unicode"  # "perl" sees only ASCII letters and digits

    def __post_init__(self) -> None:
        object.__setattr__(self, "metrics", _checked_metrics(self.metrics))
        check_choice("combine", self.combine, "pool", "best")
        check_choice("tokenizer", self.tokenizer, "unicode", "perl")
        if not callable(self.stem):
            check_choice("stem", self.stem, True, False)
        for name in ("max_words", "max_bytes"):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name), 1)
        if self.max_words and self.max_bytes:
            raise InputError("give max_words or max_bytes, not both")

    @property
    def signature(self) -> str:
        """Scores can be compared when their signatures are equal."""
        stem = "porter" if self.stem is True else "no"
        if callable(self.stem):
            stem = getattr(self.stem, "__qualname__", type(self.stem).__name__)
        limit = f"{self.max_words}w" if self.max_words else "no"
        limit = f"{self.max_bytes}b" if self.max_bytes else limit
        return (
            f"anygist-rouge:{_VERSION}|tokenizer:{self.tokenizer}|stem:{stem}"
            f"|references:{self.combine}|limit:{limit}"
        )

    def __call__(self, candidate: Text, references: Text | Iterable[Text]) -> RougeScores:
        """The scores of one candidate."""
        return self.each([candidate], [references])[0]

    def each(
        self, candidates: Iterable[Text], references: Iterable[Text | Iterable[Text]]
    ) -> list[RougeScores]:
        """The scores of each candidate against its own reference or references."""
        results, signature = [], self.signature
        for row in self.table(candidates, references).tolist():
            scores = RougeScores(zip(self.metrics, map(Score._make, row), strict=True))
            scores.signature = signature
            results.append(scores)
        return results

    def table(
        self, candidates: Iterable[Text], references: Iterable[Text | Iterable[Text]]
    ) -> Floats:
        """The same as an array: candidates by metrics by precision, recall and F1."""
        groups = _grouped(candidates, references)
        if not groups:
            return np.zeros((0, len(self.metrics), len(Score._fields)))
        counts = np.concatenate([self._count(batch) for batch in _batches(chain(*groups))])
        if len(counts) > len(groups):
            counts = self._combined(counts, np.array([len(group) for group in groups]))
        hits, sizes = counts[..., :1], counts[..., 1:]
        means = sizes.sum(-1, keepdims=True) / 2
        return hits / np.maximum(np.concatenate([sizes, means], -1), 0.5)

    def tokens(self, texts: Sequence[str]) -> Tokens:
        """The words that these settings compare."""
        if self.tokenizer == "perl":
            texts = [ascii_only(text) for text in texts]
        if self.stem is True:
            from anygist.evaluation.porter import porter_stem

            return tokenize(texts, porter_stem)
        return tokenize(texts, self.stem or None)

    def _combined(self, counts: Ints, sizes: Ints) -> Ints:
        firsts = sizes.cumsum() - sizes
        if self.combine == "pool":
            return np.add.reduceat(counts, firsts)
        recalls = counts[..., 0] / np.maximum(counts[..., 2], 1)
        owners = np.broadcast_to(firsts.repeat(sizes)[:, None], recalls.shape)
        best = np.lexsort((-recalls, owners), axis=0)[firsts]
        return np.take_along_axis(counts, best[..., None], 0)

    def _count(self, pairs: list[Pair]) -> Ints:
        """For each pair and metric: the hits, the candidate's units and the reference's."""
        texts = list(chain(*pairs))
        if self.tokenizer == "perl":
            texts = [ascii_only(text) for text in texts]  # first, since it moves word limits
        return count_overlaps(self.tokens(self._limited(texts)), len(pairs), self.metrics)

    def _limited(self, texts: list[str]) -> list[str]:
        """Under a limit in bytes, each text comes once more, as ROUGE-L sees it."""
        if self.max_words:
            return [word_limited(text, self.max_words) for text in texts]
        if size := self.max_bytes:
            return [byte_limited(t, size, running=way) for way in (True, False) for t in texts]
        return texts


def rouge(candidate: Text, references: Text | Iterable[Text], **options: Any) -> RougeScores:
    """Score a summary against one reference or several. The options are those of `Rouge`."""
    return Rouge(**options)(candidate, references)


def _checked_metrics(metrics: Iterable[str]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(str(name).strip().lower() for name in _listed(metrics)))
    for name in names or ("",):
        if not _METRIC.fullmatch(name):
            raise InputError(
                f"unknown metric {name!r}; choose from rouge-1 to rouge-9, rouge-l,"
                " rouge-s0 to rouge-s9 and rouge-su0 to rouge-su9"
            )
    return names


def _listed(items: Any) -> list[Any]:
    several = isinstance(items, Iterable) and not isinstance(items, str | bytes)
    return list(items) if several else [items]


def _grouped(candidates: Iterable[Text], references: Iterable[Any]) -> list[list[Pair]]:
    """Each candidate paired with each of its references."""
    if isinstance(candidates, str) or isinstance(references, str):
        raise InputTypeError("expected a list of candidates and a list of their references")
    ours, theirs = list(candidates), [_listed(given) for given in references]
    if len(ours) != len(theirs):
        raise InputError(f"there are {len(ours)} candidates, but references for {len(theirs)}")
    if not all(theirs):
        raise InputError("a candidate needs at least one reference")
    return [
        [(_text(candidate), _text(reference)) for reference in given]
        for candidate, given in zip(ours, theirs, strict=True)
    ]


def _text(text: Text) -> str:
    if isinstance(text, Summary):
        return "\n".join(" ".join(sentence.text.split()) for sentence in text.sentences)
    if isinstance(text, list):
        raise InputTypeError("a summary must be a str, not a list; put each sentence on a line")
    return text_of(text)


def _batches(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    batch: list[Pair] = []
    size = 0
    for pair in pairs:
        if size > _BATCH_CHARS:
            yield batch
            batch, size = [], 0
        batch.append(pair)
        size += len(pair[0]) + len(pair[1]) + 2
    yield batch
