"""Porter's stemmer for English, as ROUGE-1.5.5 applies it. Slow to import."""

from functools import lru_cache

from nltk.stem.porter import PorterStemmer

# Where Porter's fourth step takes off one ending, the script takes off one of each group.
_ENDINGS = (
    "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize".split(),  # noqa: SIM905
    ["ment"],
    ["ent", "sion", "tion"],
)


class _Stemmer(PorterStemmer):  # type: ignore[misc]
    def _step4(self, word: str) -> str:
        for endings in _ENDINGS:
            ending = next(filter(word.endswith, endings), "")
            stem = word.removesuffix("ion" if ending.endswith("ion") else ending)
            if self._measure(stem) > 1:
                word = stem
        return word


_STEMMER = _Stemmer(PorterStemmer.MARTIN_EXTENSIONS)


@lru_cache(1 << 17)
def porter_stem(word: str) -> str:
    """Words of up to three letters, and words beyond ASCII, stay as they are."""
    return _STEMMER.stem(word) if len(word) > 3 and word.isascii() else word
