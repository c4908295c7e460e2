"""Scoring summaries against references, and comparing methods fairly."""

from anygist.evaluation.bench import evaluate
from anygist.evaluation.comparison import Comparison
from anygist.evaluation.corpora import Corpus, Record, read_corpus
from anygist.evaluation.lengths import Length
from anygist.evaluation.results import Evaluation
from anygist.evaluation.scorer import Rouge, Score, rouge

__all__ = [
    "Comparison",
    "Corpus",
    "Evaluation",
    "Length",
    "Record",
    "Rouge",
    "Score",
    "evaluate",
    "read_corpus",
    "rouge",
]
