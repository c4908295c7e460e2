"""BLMSumm: a summary as a knapsack of sentences, valued on the sentence-word graph.

Oliveira and Guelpeli, "The Performance of BLMSumm: Distinct Languages with Antagonistic Domains
and Varied Compressions". The graph is `Terms`: each kept word is an edge from its sentence to its
term. The paper's searches serve every method, and are chosen with `Summarizer(search=...)`.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import numpy as np

from anygist.arrays import MIX, Bools, Floats, group
from anygist.errors import InputError
from anygist.methods.base import Method, Scores
from anygist.methods.checks import check_choice, check_number
from anygist.methods.preprocessing import Preprocessing, check_preprocessing
from anygist.methods.terms import Terms
from anygist.text.analysis import Analysis


@dataclass(frozen=True)
class BLMSumm(Method):
    """A sentence is worth the sum of its words' weights, which by default are their frequencies."""

    batches = True

    scoring: Literal["frequency", "first-sentence", "tf-isf", "position"] = "frequency"
    first_weight: float = 10.0  # in "first-sentence" scoring, for the words of that sentence
    cuts: bool = False  # Luhn's: count only the words between the two cuts
    cut_frequent: float = 0.1  # the share of distinct words above Cut 1
    cut_rare: float = 0.6  # and below Cut 2
    preprocessing: Preprocessing = field(default=Preprocessing())

    def __post_init__(self) -> None:
        check_choice("scoring", self.scoring, "frequency", "first-sentence", "tf-isf", "position")
        check_number("first_weight", self.first_weight, 0, 1_000_000)
        check_choice("cuts", self.cuts, True, False)
        check_number("cut_frequent", self.cut_frequent, 0, 1)
        check_number("cut_rare", self.cut_rare, 0, 1)
        if self.cut_frequent + self.cut_rare >= 1:
            raise InputError("cut_frequent and cut_rare must sum to less than 1")
        check_preprocessing(self.preprocessing)

    def score(self, text: Analysis, shares: Floats) -> Scores:
        graph = self.preprocessing(text)
        weights = self._weights(text, graph)
        if self.cuts:
            weights *= self._between_cuts(text, graph)[graph.ids]
        values = graph.sums(weights)
        return Scores(values, {self.scoring: values}, partial(graph.weighted, weights))

    def _weights(self, text: Analysis, graph: Terms) -> Floats:
        """What each edge adds to its sentence."""
        if self.scoring == "tf-isf":
            # A word has an edge for each occurrence, so the sum supplies the term frequency.
            pairs = (graph.ids * len(text) + graph.sentences).view(np.uint64)
            holders = np.bincount(graph.ids[group(pairs * MIX).firsts])[graph.ids]
            sentences = np.diff(text.topic_bounds)[text.sentence_topics[graph.sentences]]
            return np.log(sentences / holders)
        weights = graph.counts.astype(np.float64)
        if self.scoring == "frequency":
            return weights[graph.ids]
        sources = text.sentence_sources[graph.sentences]
        places = graph.sentences - text.source_bounds[sources]
        if self.scoring == "position":
            return weights[graph.ids] * (1 - places / np.diff(text.source_bounds)[sources])
        weights[graph.ids[places == 0]] *= self.first_weight
        return weights[graph.ids]

    def _between_cuts(self, text: Analysis, graph: Terms) -> Bools:
        """For each term, whether it is kept. Of equally frequent terms, the earlier ranks first."""
        topics = text.sentence_topics[graph.sentences[graph.firsts]]
        sizes = np.bincount(topics)
        ranks = np.lexsort((graph.firsts, -graph.counts, topics)).argsort()
        ranks -= (sizes.cumsum() - sizes)[topics]
        frequent, rare = np.floor(np.outer([self.cut_frequent, self.cut_rare], sizes) + 1e-9)
        return (ranks >= frequent[topics]) & (ranks < (sizes - rare)[topics])
