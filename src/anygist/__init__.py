"""Pick the sentences that matter from a text in any language."""

from anygist.errors import InputError, SkippedPagesWarning
from anygist.explanation import Explanation
from anygist.methods import keyphrases
from anygist.readers import read
from anygist.summarizer import Summarizer, summarize
from anygist.summary import Sentence, Summary
from anygist.text.document import Document, Span
from anygist.text.sentences import split_sentences
from anygist.text.words import count_words

__all__ = [
    "Document",
    "Explanation",
    "InputError",
    "Sentence",
    "SkippedPagesWarning",
    "Span",
    "Summarizer",
    "Summary",
    "count_words",
    "keyphrases",
    "read",
    "split_sentences",
    "summarize",
]
