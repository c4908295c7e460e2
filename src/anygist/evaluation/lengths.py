"""How long the summaries of a record are, and how each is brought to that length."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from anygist.errors import InputError
from anygist.evaluation.limits import first_words
from anygist.evaluation.records import Record
from anygist.methods.checks import check_choice
from anygist.selection.budget import budget_from
from anygist.summary import Summary
from anygist.text.analysis import Analysis
from anygist.text.sentences import split_sentences
from anygist.text.words import count_words


@dataclass(frozen=True, kw_only=True)
class Length:
    """At most one budget; with none, the mean word count of each record's references.

    `fit="cut"` fills the budget and cuts the last sentence chosen, so all systems are equally
    long. "within" and "reach" are the Summarizer's. A count of sentences is never cut.
    """

    words: int | None = None
    ratio: float | None = None
    sentences: int | None = None
    sentence_ratio: float | None = None
    fit: Literal["cut", "within", "reach"] = "cut"

    def __post_init__(self) -> None:
        check_choice("fit", self.fit, "cut", "within", "reach")
        if self.sentence_ratio is not None:
            if (self.words, self.ratio, self.sentences) != (None, None, None):
                raise InputError("give one budget, not sentence_ratio and another")
            budget_from(None, ratio=self.sentence_ratio)
        budget_from(None, words=self.words, ratio=self.ratio, sentences=self.sentences)

    def __str__(self) -> str:
        if self.sentences:
            return f"{self.sentences} sentence{'s' * (self.sentences > 1)}"
        if self.sentence_ratio:
            return f"{100 * self.sentence_ratio:g}% of the sentences"
        amount = f"{self.words} words" if self.words else "the references' length"
        if self.ratio:
            amount = f"{100 * self.ratio:g}% of the words"
        return {"cut": "cut to ", "within": "within ", "reach": "reaching "}[self.fit] + amount

    @property
    def equal(self) -> bool:
        """Whether every system is scored on the same number of words."""
        return self.fit == "cut" and not (self.sentences or self.sentence_ratio)

    def options(self, record: Record) -> dict[str, Any]:
        """The Summarizer's budget and fit for a record."""
        budget: dict[str, Any] = dict.fromkeys(["words", "chars", "sentences", "ratio", "tokens"])
        if self.sentences:
            budget["sentences"] = self.sentences
        elif self.sentence_ratio:
            count = self.sentence_ratio * len(Analysis(record.texts))
            budget["sentences"] = max(1, math.floor(count + 0.5))
        elif self.ratio:
            count = self.ratio * Analysis(record.texts).word_counts.sum()
            budget["words"] = max(1, int(round(count, 6)))
        else:
            count = sum(map(count_words, record.references)) / len(record.references)
            budget["words"] = self.words or max(1, round(count))
        return {**budget, "tokenizer": None, "fit": "reach" if self.fit == "cut" else self.fit}


def in_lines(text: str) -> str:
    """A sentence on each line, as ROUGE-L needs, whatever way the text was laid out."""
    return "\n".join(" ".join(sentence.text.split()) for sentence in split_sentences(text))


def cut_summary(summary: Summary, words: int | None) -> str:
    """Its sentences in source order, without what was chosen after the first `words` words."""
    ranked = sorted(enumerate(summary.sentences), key=lambda pair: pair[1].rank)
    text = "\n".join(" ".join(sentence.text.split()) for _, sentence in ranked)
    lines = (first_words(text, words) if words else text).split("\n")
    places = (place for place, _ in ranked)
    return "\n".join(line for _, line in sorted(zip(places, lines, strict=False)))
