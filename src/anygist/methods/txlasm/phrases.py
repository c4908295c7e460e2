"""Named entities and key phrases: the n-grams that TxLASM's shapes and counts single out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from anygist.arrays import Bools, Floats, Groups, Ints, ranges
from anygist.methods.checks import check_count
from anygist.methods.txlasm.clues import Clues
from anygist.methods.txlasm.grams import paired
from anygist.text.analysis import Analysis
from anygist.text.characters import fold
from anygist.text.document import Source

_MOST_WORDS = 5
_MOST_LETTERS = 14  # in unspaced scripts
_FEWEST = 3  # phrases; a plain word that is used once serves only to make up this number


class Keyphrase(NamedTuple):
    """A phrase where it first stands: `text` is `[start:end]` of the source."""

    text: str
    start: int
    end: int
    score: float  # 1 for the best
    entity: bool  # written as a name


class _Candidates(NamedTuple):
    """Distinct n-grams of one size."""

    size: int
    scores: Floats
    firsts: Ints  # the word where each is shown
    entities: Bools
    bounds: Ints  # n-gram i occurs at places[bounds[i]:bounds[i + 1]]
    places: Ints


def keyphrases(text: Source, count: int = 10) -> list[Keyphrase]:
    """Up to `count` names and key phrases, best first, none a near-repeat of another."""
    check_count("count", count, 1)
    analysis = Analysis([text])
    if not len(analysis):
        return []
    clues = Clues(analysis)
    found = list(_candidates(clues))
    if not found:
        return []
    scores = np.concatenate([one.scores for one in found])
    firsts = np.concatenate([one.firsts for one in found])
    sizes = np.array([len(one.scores) for one in found])
    tables, rows = np.arange(len(found)).repeat(sizes), ranges(np.zeros_like(sizes), sizes)
    covered = np.zeros(len(clues.words), np.bool_)
    phrases: list[Keyphrase] = []
    openings: dict[str, bool] = {}
    best = scores.max(initial=0)
    for index in np.lexsort((firsts, -scores)).tolist():
        table, row, first = found[tables[index]], rows[index], firsts[index]
        places = table.places[table.bounds[row] : table.bounds[row + 1]]
        if len(phrases) >= _FEWEST and len(places) == table.size == 1 and not table.entities[row]:
            continue
        spread = places[:, None] + np.arange(table.size)
        start, end = clues.words.starts.item(first), clues.words.ends.item(first + table.size - 1)
        if covered[spread].any() or not _is_new(fold(analysis.text[start:end]), openings):
            continue
        covered[spread] = True
        score, entity = float(scores[index] / best), bool(table.entities[row])
        phrases.append(Keyphrase(analysis.text[start:end], start - 1, end - 1, score, entity))
        if len(phrases) == count:
            break
    return phrases


def _is_new(phrase: str, openings: dict[str, bool]) -> bool:
    """Whether no earlier phrase differs only by an ending, as "TAGs" from "TAG". If so, note it.

    `openings` holds those phrases (True) and their stems (False).
    """
    stems = [phrase[:-cut] for cut in (1, 2) if len(phrase) - cut >= 3]
    if phrase in openings or any(map(openings.get, stems)):
        return False
    openings.update(dict.fromkeys(stems, False) | {phrase: True})
    return True


def _candidates(clues: Clues) -> Iterator[_Candidates]:
    places, ids = np.arange(len(clues.forms)), np.zeros_like(clues.forms)
    for size in range(1, (_MOST_LETTERS if clues.unspaced.any() else _MOST_WORDS) + 1):
        whole = clues.reach[places] >= size
        if size > _MOST_WORDS:
            whole &= clues.unspaced[places]
        places = places[whole]
        if not len(places):
            return
        grams = paired(ids[whole], clues.forms[places + size - 1])
        yield _scored(clues, places, grams, size)
        # An n-gram that is used once can only grow into a name, or a phrase that stands alone.
        going = (grams.counts[grams.ids] > 1) | clues.names[places] | clues.parted[places]
        places, ids = places[going], grams.ids[going]


def _scored(clues: Clues, places: Ints, grams: Groups, size: int) -> _Candidates:
    """Those of these n-grams that could be phrases."""
    ids, counts, _ = grams
    lasts = places + size - 1
    named = clues.names[places] & clues.names[lasts]
    # An n-gram is what it mostly is, a name or not: "island" leaves "Virgin Islands" free.
    usual = named == (2 * np.bincount(ids, named) > counts)[ids]
    fitting = (clues.opens[places] & clues.closes[lasts] & usual).nonzero()[0]
    earliest = np.full(len(counts), len(ids))
    np.minimum.at(earliest, ids[fitting], fitting)
    kept = (earliest < len(ids)).nonzero()[0]
    shown = earliest[kept]
    first, last, entities = places[shown], lasts[shown], named[shown]

    support = counts[kept].astype(np.float64)
    unspaced = clues.unspaced[first] | clues.unspaced[last]
    if unspaced.any():
        # Where no space marks a word, a whole one shows by the variety of its neighbours.
        sides = clues.before[places], clues.after[lasts]
        variety = [np.bincount(ids[paired(ids, side).firsts])[kept] for side in sides]
        support = np.where(unspaced, np.minimum(*variety), support)
    # A phrase accounts for much of the use of both its ends; "the" and "的" go with anything.
    cohesion = support / np.maximum(clues.counts[first], clues.counts[last])
    all_names = clues.name_totals[last + 1] - clues.name_totals[first] == size
    alone = clues.parted[first] & clues.parted[last + 1]
    single = np.where(unspaced, alone & (size <= _MOST_WORDS), all_names | (size == 1))
    strength = np.sqrt(clues.totals[last + 1] - clues.totals[first])
    scores = np.log(support + 0.5) * strength * np.where(all_names, 1.5, cohesion**0.3)
    good = (support > 1) | single
    good &= size >= np.where(clues.unspaced[first], np.where(clues.wide[first], 2, 4), 1)

    wanted = np.zeros(len(counts), np.bool_)
    wanted[kept[good]] = True
    occurrences = (wanted[ids] & usual).nonzero()[0]
    occurrences = occurrences[ids[occurrences].argsort()]
    bounds = np.append(0, np.bincount(ids[usual], minlength=len(counts))[wanted].cumsum())
    return _Candidates(size, scores[good], first[good], entities[good], bounds, places[occurrences])
