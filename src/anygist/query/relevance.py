"""How well each sentence answers a query."""

from typing import NamedTuple

import numpy as np

from anygist.arrays import Bools, Floats, Ints
from anygist.query.index import Hits
from anygist.text.analysis import Analysis
from anygist.text.characters import UNSPACED, WIDE

# Runs of query words count too: in unspaced scripts, only they make a word.
_RUN_WEIGHTS = (1.0, 0.5, 0.25)
_SHORT_WORD = 3
_COMMON_SHARE = 0.2


class Relevance(NamedTuple):
    own: Floats  # for each sentence, the weight of the query's words in it
    paragraph: Floats  # and in its paragraph
    previous: Floats  # and in the sentence before, to which its pronouns point
    tokens: Floats  # for each token


def relevance(text: Analysis, query: Analysis, hits: Hits) -> Relevance | None:
    """Words weigh by their rarity among the sentences, as in BM25. None if nothing matches."""
    if not _is_match(text, query, hits):
        return None
    words, tokens, likeness = _with_runs(hits, len(query.token_lengths), len(text.token_lengths))
    sentences = text.token_sentences[tokens]
    firsts = _changes(words, sentences)
    best = np.maximum.reduceat(likeness, firsts)
    spread = np.bincount(words[firsts], best)
    rarity = np.log(1 + (len(text) - spread + 0.5) / (spread + 0.5))
    rarity *= np.take(_RUN_WEIGHTS, np.arange(len(rarity)) // len(query.token_lengths))
    weights = rarity[words] * likeness
    own = np.bincount(sentences[firsts], rarity[words[firsts]] * best, len(text))
    paragraphs = text.paragraphs[sentences]
    firsts = _changes(words, paragraphs)
    best = np.maximum.reduceat(weights, firsts)
    around = np.bincount(paragraphs[firsts], best, text.paragraphs[-1] + 1)[text.paragraphs]
    previous = np.append(0, own[:-1] * (text.paragraphs[1:] == text.paragraphs[:-1]))
    return Relevance(own, around, previous, np.bincount(tokens, weights, len(text.token_lengths)))


def _with_runs(hits: Hits, query_size: int, text_size: int) -> Hits:
    """The hits, then those for each run of two and three query words, numbered after them."""
    cells = hits.words * (text_size + 1) + hits.tokens
    runs = [hits]
    for extra in range(1, len(_RUN_WEIGHTS)):
        words, tokens, likeness = runs[-1]
        sought = (words % query_size + extra) * (text_size + 1) + tokens + extra
        places = np.minimum(cells.searchsorted(sought), len(cells) - 1)
        found = cells[places] == sought
        likeness = likeness[found] * hits.likeness[places[found]]
        runs.append(Hits(words[found] + query_size, tokens[found], likeness))
    return Hits(*map(np.concatenate, zip(*runs, strict=True)))


def _changes(words: Ints, places: Ints) -> Ints:
    return np.append(True, (words[1:] != words[:-1]) | (places[1:] != places[:-1])).nonzero()[0]


def _is_match(text: Analysis, query: Analysis, hits: Hits) -> bool:
    """Whether more was found than the words that any text has, such as "the" or 的."""
    counts = np.bincount(hits.words, hits.likeness, len(query.token_lengths))
    if counts.all():
        return True
    common = counts > max(1, _COMMON_SHARE * len(text))
    telling: Bools = ~(common & (query.token_lengths <= _SHORT_WORD))[hits.words]
    # A lone letter of an unspaced script says little: it takes two in a row.
    lone = (query.kinds[query.token_starts] & (WIDE | UNSPACED) != 0)[hits.words]
    if (telling & ~lone).any():
        return True
    cells = hits.words[lone] * (len(text.token_lengths) + 1) + hits.tokens[lone]
    return bool(np.isin(cells + len(text.token_lengths) + 2, cells).any())
