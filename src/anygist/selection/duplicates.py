"""Sentences that repeat a better one: exactly, or almost word for word from another source."""

import numpy as np

from anygist.arrays import MIX, Bools, Floats, Ints, group, owners, ranges
from anygist.text.analysis import Analysis
from anygist.text.characters import DIGIT
from anygist.text.word_set import WordSet

_LIKENESS = 0.7  # shared terms over all terms of the two
_BANDS = 12  # a pair at that likeness shares no band once in 3,000 times
_NEGATIONS = WordSet(
    "not no never t cannot não nunca ne jamais nicht kein keine nie non niet geen ikke inte ei nem"
    " nu не ни нет δεν değil tidak bukan không لا لم لن ليس نیست نہیں לא אין नहीं না 不 没 沒 未 않"
)


def may_repeat(text: Analysis, sentences: list[int]) -> bool:
    """A quick test that is never wrong when it says no."""
    if len(set(map(text.token_counts.item, sentences))) == len(sentences):
        return False
    lengths, firsts, lasts = text.token_lengths, text.first_tokens.item, text.last_tokens.item
    return len({lengths[firsts(one) : lasts(one) + 1].tobytes() for one in sentences}) < len(
        sentences
    )


def originals(text: Analysis, values: Floats) -> Bools:
    """Of sentences in one topic that say the same, only the one of highest value."""
    places = np.arange(len(text.token_starts)) - text.first_tokens.repeat(text.token_counts)
    placed = text.hashes * (2 * places.view(np.uint64) + 1)
    prints = text.by_topic(np.add.reduceat(placed ^ placed >> 29, text.first_tokens) * MIX, 1)
    order = (-values).argsort(kind="stable")
    order = order[np.sort(group(prints[order]).firsts)]
    original = np.zeros(len(text), np.bool_)
    original[order] = True
    if text.is_together:
        original[_near_duplicates(text, *_candidates(text, order))] = False
    return original


def _near_duplicates(text: Analysis, copies: Ints, models: Ints) -> Ints:
    vocabulary = len(text.terms.counts)
    cells = np.unique(text.token_sentences * vocabulary + text.terms.ids)
    bounds = cells.searchsorted(np.arange(len(text) + 1) * vocabulary)
    sizes = np.diff(bounds)
    terms = cells[ranges(bounds[copies], sizes[copies])] % vocabulary
    pairs = owners(sizes[copies])
    sought = models[pairs] * vocabulary + terms
    found = cells.take(cells.searchsorted(sought), mode="clip") == sought
    shared = np.bincount(pairs, found, len(copies))
    alike = shared >= _LIKENESS * (sizes[copies] + sizes[models] - shared)
    # Another figure, or a "not", is a disagreement that the reader must be able to see.
    is_number = text.kinds[text.token_starts] & DIGIT != 0
    figures = np.add.reduceat(text.hashes * is_number, text.first_tokens)
    negations = np.add.reduceat(_NEGATIONS.holds(text), text.first_tokens)
    alike &= (figures[copies] == figures[models]) | (figures[copies] == 0) | (figures[models] == 0)
    return copies[alike & (negations[copies] == negations[models])]


def _candidates(text: Analysis, order: Ints) -> tuple[Ints, Ints]:
    """By MinHash, pairs of a sentence and one before it in `order` that may be alike."""
    hashes, minima = text.hashes, []
    for _ in range(2 * _BANDS):
        hashes = hashes * MIX  # each product orders the terms afresh
        minima.append(np.minimum.reduceat(hashes, text.first_tokens))
    bands = np.array(minima)[:, order]
    buckets = group(((bands[:_BANDS] * MIX + bands[_BANDS:]) * MIX).ravel())
    leaders = order[buckets.firsts[buckets.ids] % len(order)]
    copies, models = np.divmod(np.unique(np.tile(order, _BANDS) * len(text) + leaders), len(text))
    apart = text.sentence_sources[copies] != text.sentence_sources[models]
    return copies[apart], models[apart]
