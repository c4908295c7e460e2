"""What shapes and counts say of each word's part in a phrase."""

import numpy as np

from anygist.arrays import Bools, Floats, Ints
from anygist.methods.txlasm.grammar import function_words
from anygist.methods.txlasm.shapes import LOWERCASE, UPPERCASE, class_of
from anygist.methods.txlasm.words import Words
from anygist.text.analysis import Analysis
from anygist.text.characters import SPACE, STOP, UNSPACED, WIDE, code_points

# Stricter than for scoring: "year" still meets "years", but "Iran" must not meet "Iraq".
_THRESHOLD = 0.79
_APOSTROPHES = "'’"
_PARTING = f"—–/(),;:\u200b{_APOSTROPHES}"
# Marks after which any word may take a capital.
_OPENING = "\"“‘'«„:—–"
_COMMAS = ",،"
_HIRAGANA, _KATAKANA = class_of("の"), class_of("カ")
# Thai and Lao vowels that are written before their consonant, and after it.
_LEADING, _TRAILING = "เแโใไເແໂໃໄ", "ะาำๆະາຳໆ"


class Clues:
    """Arrays with an entry for each word. `parted` and the totals have one more, for the end."""

    def __init__(self, text: Analysis) -> None:
        self.words = words = Words(text, parting=_PARTING)
        self._lengths = words.vocabulary.lengths[words.entries]  # 0 for a number
        self._codes = code_points(text.text)
        self.forms = words.forms(_THRESHOLD)
        self.counts: Ints = np.bincount(self.forms)[self.forms]
        self.unspaced: Bools = text.kinds[words.starts] & (WIDE | UNSPACED) != 0
        self.wide: Bools = text.kinds[words.starts] & WIDE != 0
        elided = self._is(words.ends, _APOSTROPHES)
        elided &= np.append(words.starts[1:], 0) - words.ends == 1

        # No phrase holds a number or hiragana, which spells Japanese grammar, or crosses a mark.
        barred = (self._lengths == 0) | (words.initials == _HIRAGANA)
        marked = self._follows(text.kinds != SPACE)[1:] & ~elided[:-1]
        spaced = (words.starts[1:] > words.ends[:-1]) & (self.unspaced[1:] | self.unspaced[:-1])
        self.parted = np.pad(marked | spaced | barred[1:] | barred[:-1], 1, constant_values=True)
        self.parted[words.firsts] = True
        stops, places = self.parted.nonzero()[0], np.arange(len(words))
        self.reach: Ints = (stops[stops.searchsorted(places, "right")] - places) * ~barred

        weights = self._weights() * ~(function_words(words) | self._connectives())
        self.names = self._names(weights > 0)
        weights[self.names] = np.where(self._lengths > 2, 1.2, 0.3)[self.names]
        self.name_totals: Ints = np.append(0, self.names.cumsum())
        self.totals: Floats = np.append(0, weights.cumsum())

        # A phrase opens and closes on a word of weight, and splits no name, loanword or syllable.
        katakana = words.initials == _KATAKANA
        bound = self.names[1:] & self.names[:-1] | katakana[1:] & katakana[:-1]
        bound |= self._is(words.starts[:-1], _LEADING) | self._is(words.starts[1:], _TRAILING)
        splits = np.pad(bound, 1) & ~self.parted
        self.opens: Bools = (weights > 0) & ~splits[:-1]
        self.closes: Bools = (weights > 0) & ~splits[1:] & (self.names | ~elided)
        self.before = _neighbours(np.roll(self.forms, 1), self.parted[:-1])
        self.after = _neighbours(np.roll(self.forms, -1), self.parted[1:])

    def _is(self, offsets: Ints | slice, characters: str) -> Bools:
        return np.isin(self._codes[offsets], code_points(characters))

    def _follows(self, marks: Bools) -> Bools:
        """Words with one of these characters between them and the word before."""
        passed = marks.cumsum()
        return passed[self.words.starts - 1] > np.append(0, passed[self.words.ends[:-1] - 1])

    def _weights(self) -> Floats:
        """How much each word says. Every language keeps its shortest words for grammar."""
        lengths = self._lengths
        spaced = ~self.unspaced & (lengths > 0)
        usual = lengths[spaced].mean() if spaced.any() else 1
        weights = np.minimum(lengths / usual - 0.6, 1.4) * (lengths >= usual)
        return np.where(self.unspaced, np.where(self.wide, 0.5, 0.25), weights)

    def _connectives(self) -> Bools:
        """Words that mostly open a clause after a comma, and never close one, as "który" does."""
        after_comma = self._follows(self._is(slice(None), _COMMAS))
        opening = np.bincount(self.forms, after_comma)[self.forms]
        closing = np.bincount(self.forms, self.parted[1:])[self.forms]
        return (2 * opening > np.maximum(self.counts, 2)) & (closing == 0) & ~self.unspaced

    def _names(self, long: Bools) -> Bools:
        """Words that are capitalized by nature, and those that make a longer name with them."""
        words, vocabulary = self.words, self.words.vocabulary
        ids = vocabulary.spellings[words.entries]
        capital = words.initials == UPPERCASE
        # It takes more capitals to make a title of a sentence that ends with a stop.
        fewest = np.where(words.text.kinds[words.text.ends - 1] & STOP, 6, 3)
        titles = np.bincount(words.sentences, capital) >= np.maximum(0.7 * words.sizes, fewest)
        forced = titles[words.sentences] | self._follows(self._is(slice(None), _OPENING))
        forced[words.firsts] = True
        free = np.bincount(ids, capital & ~forced)[ids]
        lower = np.bincount(ids, words.initials == LOWERCASE)[ids]
        acronyms = vocabulary.runs.long[vocabulary.runs.firsts][words.entries]
        acronyms &= ~titles[words.sentences] & (lower == 0)
        names = capital & (self._lengths > 1) & ((free > lower) | acronyms)
        linked = ~self.parted[1:]  # to the next word
        # A word that is also seen in lower case may be part of a name: "Hurricane Gilbert".
        likely = capital & (free > 0) & long & ~titles[words.sentences]
        for _ in range(2):
            names |= likely & (np.roll(names, -1) & linked | np.roll(names & linked, 1))
        # A sentence may open with "John Smith", but also with "Yesterday John Smith".
        leads = np.roll(names, -1) & linked
        return names | capital & (lower == 0) & (self._lengths > 3) & leads & ~np.roll(leads, -1)


def _neighbours(forms: Ints, parted: Bools) -> Ints:
    """These neighbouring forms, where every break is a neighbour like no other."""
    return np.where(parted, len(forms) + np.arange(len(forms)), forms)
