"""Nenkova and Vanderwende, "The Impact of Frequency on Summarization" (2005)."""

from dataclasses import dataclass
from functools import partial
from heapq import heapify, heappop, heappush

import numpy as np

from anygist.arrays import Floats, Ints
from anygist.methods.base import Scores
from anygist.methods.matrix import Matrix, settled
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import STEMS, TermMethod
from anygist.methods.terms import Terms
from anygist.selection.extract import Extract, greedy


@dataclass(frozen=True)
class SumBasic(TermMethod):
    """Of the sentences with the likeliest term, the one whose words are likeliest on average.

    Each chosen term's probability is then squared.
    """

    preprocessing: Preprocessing = STEMS

    def score_terms(self, terms: Terms, share: float) -> Scores:
        probabilities = terms.counts / len(terms.ids)
        weights = probabilities[terms.ids] / terms.sums()[terms.sentences]
        search = partial(_search, Matrix.of(terms).normalized(1), probabilities)
        return Scores(terms.sums(weights), terms=partial(terms.weighted, weights), search=search)


def _search(shares: Matrix, start: Floats, extract: Extract, values: Floats) -> None:
    """Score only the sentences that hold a likeliest term, so a choice costs no whole pass."""
    probabilities, holders = start.copy(), shares.transposed()
    for chosen in extract.chosen:
        probabilities[shares.columns[shares.row(chosen)]] **= 2
    in_reach = np.ones(shares.width, np.bool_)
    while (is_open := extract.open()).any() and in_reach.any():
        level = (probabilities * in_reach).max()
        likeliest = (probabilities == level).nonzero()[0]
        held = np.zeros(len(is_open), np.bool_)
        for term in likeliest.tolist():
            held[holders.columns[holders.row(term)]] = True
        if len(sentences := (held & is_open).nonzero()[0]):
            _choose(shares, probabilities, extract, sentences, likeliest)
        else:
            in_reach = shares.transposed_times(is_open.astype(np.float64)) > 0
    greedy(extract, values)  # the sentences without a term


def _choose(
    shares: Matrix, probabilities: Floats, extract: Extract, sentences: Ints, likeliest: Ints
) -> None:
    """Choose until no likeliest term is left. Scores only fall, so an old one is a bound."""
    level = probabilities[likeliest[0]]
    scores = settled(shares.of_rows(sentences, lambda rows: rows.times(probabilities)))
    if len(likeliest) == 1:  # the first choice takes it
        _take(shares, probabilities, extract, sentences.item(scores.argmax()))
        return
    heap = list(zip((-scores).tolist(), sentences.tolist(), strict=True))
    heapify(heap)
    while heap and extract.most > 0:
        sentence = heappop(heap)[1]
        cells = shares.row(sentence)
        own = probabilities[shares.columns[cells]]
        if extract.costs[sentence] > extract.most or own.max() < level:
            continue
        entry = -settled(own @ shares.values[cells]).item(), sentence
        if heap and heap[0] < entry:
            heappush(heap, entry)
            continue
        _take(shares, probabilities, extract, sentence)
        if probabilities[likeliest].max() < level:
            return


def _take(shares: Matrix, probabilities: Floats, extract: Extract, sentence: int) -> None:
    extract.add(sentence)
    probabilities[shares.columns[shares.row(sentence)]] **= 2
