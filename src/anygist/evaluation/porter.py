"""Porter's stemmer for English, as ROUGE-1.5.5 applies it. Slow to import."""

import re
from functools import lru_cache

from nltk.stem.porter import PorterStemmer

# Where Porter's fourth step takes off one ending, the script takes off one of each group.
_ENDINGS = (
    re.compile(r"(al|[ae]nce|er|ic|[ai]ble|ant|ement|ous?|ism|ate|iti|i[vz]e)$"),
    re.compile(r"ment$"),
    re.compile(r"(ent|(?<=[st])ion)$"),
)


class _Stemmer(PorterStemmer):  # type: ignore[misc]
    def _step4(self, word: str) -> str:
        for endings in _ENDINGS:
            ending = endings.search(word)
            if ending and self._measure(word[: ending.start()]) > 1:
                word = word[: ending.start()]
        return word


_STEMMER = _Stemmer(PorterStemmer.MARTIN_EXTENSIONS)


@lru_cache(1 << 17)
def porter_stem(word: str) -> str:
    """Words of up to three letters, and words beyond ASCII, stay as they are."""
    return _STEMMER.stem(word) if len(word) > 3 and word.isascii() else word
