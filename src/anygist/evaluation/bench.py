"""Every system on every record at every length."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from typing import Literal, NamedTuple

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError, InputTypeError
from anygist.evaluation.comparison import Comparison
from anygist.evaluation.corpora import Corpus, Record, read_corpus, read_outputs
from anygist.evaluation.lengths import Length, cut_summary, in_lines
from anygist.evaluation.limits import first_words
from anygist.evaluation.oracle import Oracle
from anygist.evaluation.results import Evaluation
from anygist.evaluation.scorer import Rouge, Score
from anygist.evaluation.systems import ORACLE, Setting, System, crossed
from anygist.methods.checks import check_choice, check_count
from anygist.parallel import ordered_map
from anygist.summarizer import Summarizer
from anygist.text.words import count_words

Path = str | PathLike[str]
Outputs = Path | Mapping[str, str] | Sequence[str]

METRICS = ("rouge-1", "rouge-2", "rouge-l")


class _Scored(NamedTuple):
    """One record at one length, with a row for each system."""

    table: Floats
    words: Floats
    texts: tuple[str, ...]


def evaluate(
    corpora: Corpus | Path | Iterable[Corpus | Path],
    methods: System | Iterable[System] | Mapping[str, System] = "coverage",
    *,
    settings: Iterable[Setting] = (),
    lengths: Length | Iterable[Length] = (),
    outputs: Mapping[str, Outputs] | None = None,
    scorer: Rouge | None = None,
    measure: Literal["f1", "recall", "precision"] = "f1",
    baseline: str = "lead",
    workers: int = 1,
    progress: bool = False,
) -> Evaluation:
    """Compare methods, and other systems' `outputs`, beside lead, random and an oracle.

    Every method runs under each of `settings` and at each of `lengths`. By default, all summaries
    of a record are cut to the length of its references.
    """
    from tqdm import tqdm

    systems, outputs = crossed(methods, settings), outputs or {}
    names = (*systems, *outputs, ORACLE)
    if len(set(names)) < len(names):
        raise InputError(f"two systems are called {max(names, key=names.count)!r}")
    check_choice("measure", measure, *Score._fields)
    check_choice("baseline", baseline, *names[:-1])
    check_count("workers", workers, 1, 1000)
    trial = _Trial(systems, _lengths(lengths), scorer or Rouge(metrics=METRICS))
    corpora = _corpora(corpora)
    if outputs and len(corpora) > 1:
        raise InputError("outputs go with one corpus; evaluate each corpus on its own")
    given = [_by_id(name, source, corpora[0]) for name, source in outputs.items()]
    tasks = [(r, [own[r.id] for own in given]) for corpus in corpora for r in corpus.records]
    shared = names, tuple(trial.scorer.metrics), measure, baseline
    comparisons = []
    with tqdm(total=len(tasks), unit=" records", disable=not progress, leave=False) as bar:
        scored = ordered_map(trial, tasks, workers)
        for corpus in corpora:
            rows: list[list[_Scored]] = []
            for row in islice(scored, len(corpus.records)):
                # Only the first record's summaries are shown.
                rows.append([one._replace(texts=()) for one in row] if rows else row)
                bar.update()
            for length, column in zip(trial.lengths, zip(*rows, strict=True), strict=True):
                table, words, texts = zip(*column, strict=True)
                arrays = np.stack(table, 1), np.stack(words, 1)
                comparisons.append(Comparison(corpus, length, *shared, *arrays, texts[0]))
    return Evaluation(tuple(comparisons), trial.scorer.signature)


@dataclass(frozen=True)
class _Trial:
    """The work on one record, in a form that can be sent to another process."""

    systems: dict[str, Summarizer]
    lengths: tuple[Length, ...]
    scorer: Rouge

    def __call__(self, task: tuple[Record, list[str]]) -> list[_Scored]:
        record, outputs = task
        references = tuple(map(in_lines, record.references))
        scored = []
        for length in self.lengths:
            written, texts = zip(*self._write(record, outputs, length), strict=True)
            # Many settings choose the same sentences.
            distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
            table = self.scorer.table(distinct, [references] * len(distinct))
            rows = [distinct[text] for text in texts]
            words = np.array([count_words(text) for text in distinct])[rows]
            scored.append(_Scored(table[rows], np.column_stack([written, words]), texts))
        return scored

    def _write(
        self, record: Record, outputs: list[str], length: Length
    ) -> Iterator[tuple[int, str]]:
        """For each system, how many words it wrote and the text to score."""
        options = length.options(record)
        limit = options["words"] if length.equal else None

        def run(summarizer: Summarizer) -> tuple[int, str]:
            summary = replace(summarizer, **options).together(record.texts)
            return count_words(summary.text), cut_summary(summary, limit)

        yield from map(run, self.systems.values())
        for text in map(in_lines, outputs):
            yield count_words(text), first_words(text, limit) if limit else text
        yield run(Summarizer(Oracle(record.references, self.scorer)))


def _lengths(lengths: Length | Iterable[Length]) -> tuple[Length, ...]:
    listed = tuple(lengths) if isinstance(lengths, Iterable) else (lengths,)
    if not all(isinstance(length, Length) for length in listed):
        raise InputTypeError("lengths must be Length objects, such as [Length(words=100)]")
    return tuple(dict.fromkeys(listed)) or (Length(),)


def _corpora(corpora: Corpus | Path | Iterable[Corpus | Path]) -> list[Corpus]:
    """Read, and numbered where they share a name, as en/test.jsonl and pt/test.jsonl do."""
    several = (
        list(corpora)
        if isinstance(corpora, Iterable) and not isinstance(corpora, str)
        else [corpora]
    )
    read = [one if isinstance(one, Corpus) else read_corpus(one) for one in several]
    if not read or not all(corpus.records for corpus in read):
        raise InputError("give at least one corpus, with at least one record")
    names = [corpus.name for corpus in read]
    return [
        replace(corpus, name=f"{corpus.name} ({number})")
        if names.count(corpus.name) > 1
        else corpus
        for number, corpus in enumerate(read, 1)
    ]


def _by_id(name: str, source: Outputs, corpus: Corpus) -> Mapping[str, str]:
    summaries = read_outputs(source, corpus) if isinstance(source, str | PathLike) else source
    if isinstance(summaries, Mapping):
        found = {str(key): text for key, text in summaries.items()}
    else:
        kept = [record.id for record in corpus.records]
        ids = kept if len(summaries) == len(kept) else corpus.ids or kept
        if len(summaries) != len(ids):
            raise InputError(
                f"{name} has {len(summaries)} summaries without ids, but {corpus.name} has"
                f" {len(ids)} records"
            )
        found = dict(zip(ids, summaries, strict=True))
    if missing := [record.id for record in corpus.records if record.id not in found]:
        raise InputError(f"{name} has no summary of {len(missing)} records, such as {missing[0]!r}")
    return found
