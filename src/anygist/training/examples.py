"""Records as the arrays that fitting needs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError
from anygist.evaluation.corpora import Record
from anygist.methods.coverage.features import Evidence, term_hashes
from anygist.text.analysis import Analysis
from anygist.text.document import MAX_CHARS

_LONGEST_SUMMARY = 0.7  # of its text


@dataclass(frozen=True)
class Example:
    record: Record
    chars: int  # the references' mean length
    evidence: Evidence
    features: Floats  # sentences × features
    held: Floats  # for each term, the share of the references that hold it


def examples_of(records: Iterable[Record]) -> list[Example]:
    """Those that can teach something: a choice of sentences, and a summary that shares a term."""
    records = list(records)
    if (size := sum(len(text) for record in records for text in record.texts)) > MAX_CHARS:
        raise InputError(
            f"the texts have {size:,} characters; training takes {MAX_CHARS:,}, so give a sample"
        )
    examples = []
    for record in records:
        text = Analysis(record.texts)
        references = [Analysis([reference]) for reference in record.references]
        chars = round(np.mean([len(" ".join(one.split())) for one in record.references]))
        share = chars / max(1, (text.ends - text.starts + 1).sum())
        if len(text) < 2 or not 0 < share < _LONGEST_SUMMARY:
            continue
        evidence = Evidence(text, np.array([share]))
        hashes = term_hashes(text)[evidence.terms.firsts]
        held = np.mean([np.isin(hashes, term_hashes(one)) for one in references], 0)
        if held.any():
            examples.append(Example(record, chars, evidence, evidence.sentences(), held))
    return examples
