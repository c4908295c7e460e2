"""The longest common subsequences of summary-level ROUGE-L.

Lin, "ROUGE: A Package for Automatic Evaluation of Summaries" (2004), section 3.2. A column of the
usual table is held as the bits of one integer, so each step serves every sentence of a reference.
"""

from collections import Counter
from itertools import chain

Sentences = list[list[int]]

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def union_hits(candidate: Sentences, reference: Sentences, supply: Counter[int]) -> int:
    """How many of a reference's words lie on some sentence pair's longest common subsequence.

    A word counts no more often than `supply` holds it.
    """
    table = _Table(reference, set(chain(*candidate)))
    union = 0
    for sentence in candidate:
        union |= table.subsequences(sentence)
    return sum(
        min((bits & union).bit_count(), supply[word]) for word, bits in table.mirrored.items()
    )


class _Table:
    """A bit for each word of a reference, and a spare one before each sentence to stop carries.

    Carries only run upwards, so the way back through the table is taken on mirrored bits.
    """

    def __init__(self, reference: Sentences, wanted: set[int]) -> None:
        self._size = (sum(map(len, reference)) + len(reference)) // 8 + 1
        places: dict[int, int] = {}
        start = spares = lasts = 0
        for sentence in reference:
            for place, word in enumerate(sentence, start + 1):
                if word in wanted:
                    places[word] = places.get(word, 0) | 1 << place
            spares |= 1 << start
            start += len(sentence) + 1
            lasts |= 1 << start - 1
        self._places = places
        self._all = (1 << start) - 1
        self._words = self._all ^ spares
        self._lasts = self._mirror(lasts)
        self.mirrored = {word: self._mirror(bits) for word, bits in places.items()}

    def subsequences(self, sentence: list[int]) -> int:
        """The mirrored bits of one longest subsequence in each sentence of the reference."""
        level = self._words  # the rows where the column does not rise
        rises = 0
        columns = []
        for word in sentence:
            if word in self._places:
                if gains := level & self._places[word]:
                    level = (level + gains | level - gains) & self._words
                    rises = self._mirror(level ^ self._all)
                columns.append((self.mirrored[word], rises))
            elif columns and columns[-1][0]:
                columns.append((0, rises))  # a run of unknown words acts as one
        found, rows = 0, self._lasts
        for matches, rises in reversed(columns):
            # Ties go as in ROUGE-1.5.5: up the column to a match or a rise, then left.
            stops = matches | rises
            rows = stops & ~(stops - rows)
            hits = rows & matches
            found |= hits
            rows += hits
        return found

    def _mirror(self, bits: int) -> int:
        return int.from_bytes(bits.to_bytes(self._size, "little").translate(_MIRRORED), "big")
