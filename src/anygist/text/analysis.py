"""One pass over the texts, into the integer arrays that every method shares."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from anygist.arrays import Bools, Groups, Hashes, Ints, group, owners
from anygist.errors import InputError
from anygist.lazy import lazy
from anygist.text.characters import KINDS, code_points
from anygist.text.document import MAX_CHARS, Document, Source, Span, text_of
from anygist.text.letters import Letters
from anygist.text.sentences import find_sentences
from anygist.text.words import word_starts

STEM_LETTERS = 6


class Analysis:
    """The tokens, sentences and paragraphs of some sources, joined into one `text`.

    A token is one occurrence of a term. Offsets index `text`. Sentences without a token are
    left out. A *topic* is what one summary covers: all the sources, or with `apart`, each source
    alone. Topics share no term ids, so a batch gives each text the result it would get alone.
    """

    def __init__(self, sources: Sequence[Source], *, apart: bool = False) -> None:
        texts = [text_of(source) for source in sources]
        self.sources = sources
        self.is_together = len(sources) > 1 and not apart
        self.source_starts = list(accumulate((len(text) + 1 for text in texts), initial=1))
        if (size := self.source_starts[-1] - len(texts) - 1) > MAX_CHARS:
            raise InputError(f"the texts have {size:,} characters; the limit is {MAX_CHARS:,}")
        self.text = "\n".join(["", *texts, ""])
        codes = code_points(self.text)
        self.kinds = KINDS[codes]
        self.letters = Letters(codes, self.kinds)
        self.token_positions, ends = self.letters.terms()
        self.token_lengths = ends - self.token_positions
        self.token_starts = self.letters.offsets(self.token_positions)
        self._find_sentences(texts, codes)
        self.topic_bounds = self.source_bounds if apart else np.array([0, len(self.starts)])

    def _find_sentences(self, texts: list[str], codes: Ints) -> None:
        starts: list[int] = []
        ends: list[int] = []
        openers: list[int] = []
        counts = []
        for text, origin in zip(texts, self.source_starts, strict=False):
            found = find_sentences(text, codes[origin : origin + len(text)])
            openers += [len(starts) + index for index in found[2]] if starts else found[2]
            starts += found[0]
            ends += found[1]
            counts.append(len(found[0]))
        origins = np.array(self.source_starts)
        spans = np.array([starts, ends], np.intp)
        spans += origins[:-1].repeat(counts)
        tokens = self.token_starts.searchsorted(spans)
        sizes = tokens[1] - tokens[0]
        if len(worded := sizes.nonzero()[0]) < len(sizes):
            spans, tokens, sizes = spans.take(worded, 1), tokens.take(worded, 1), sizes[worded]
            openers = sorted({*worded.searchsorted(openers).tolist()} - {len(worded)})
        self.spans: Ints = spans
        self.starts: Ints = spans[0]
        self.ends: Ints = spans[1]
        self.first_tokens: Ints = tokens[0]
        self.last_tokens: Ints = tokens[1] - 1
        self.token_counts: Ints = sizes
        self.openers = openers  # the sentences that open a paragraph
        # Source s holds sentences source_bounds[s]:source_bounds[s + 1]; likewise for topics.
        self.source_bounds: Ints = self.starts.searchsorted(origins)

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.starts)

    def sentence(self, index: int) -> str:
        return self.text[self.starts[index] : self.ends[index]]

    @lazy
    def paragraphs(self) -> Ints:
        """For each sentence, the number of its paragraph."""
        return owners(np.diff([*self.openers, len(self)]))

    @lazy
    def token_ends(self) -> Ints:
        return self.letters.offsets(self.token_positions + self.token_lengths)

    @lazy
    def token_sentences(self) -> Ints:
        return owners(self.token_counts)

    @lazy
    def sentence_sources(self) -> Ints:
        return _owners(self.source_bounds)

    @lazy
    def sentence_topics(self) -> Ints:
        return _owners(self.topic_bounds)

    @lazy
    def word_counts(self) -> Ints:
        """Each sentence's length in the unit of a `words` budget."""
        words = word_starts(self.kinds)
        # A sentence that is glued to the one before it still opens with a word of its own.
        return words.searchsorted(self.ends) - words.searchsorted(self.starts, "right") + 1

    @lazy
    def hashes(self) -> Hashes:
        """Each token's folded spelling."""
        return self.letters.hashes(self.token_positions, self.token_lengths)

    @lazy
    def stems(self) -> Hashes:
        """Each token's first few letters, which stand in for a stemmer."""
        return self.letters.hashes(
            self.token_positions, np.minimum(self.token_lengths, STEM_LETTERS)
        )

    @lazy
    def terms(self) -> Groups:
        """Tokens grouped by folded spelling."""
        return group(self.by_topic(self.hashes, self.token_counts))

    def by_topic(self, hashes: Hashes, counts: Ints | int) -> Hashes:
        """Hashes, `counts` for each sentence, with their topic's number in the highest bits."""
        bits = (len(self.topic_bounds) - 2).bit_length()
        if not bits:
            return hashes
        topics = self.sentence_topics.view(np.uint64) << np.uint64(64 - bits)
        return hashes >> np.uint64(bits) | topics.repeat(counts)

    def within(self, offsets: Ints, *layouts: str) -> Bools:
        """Which offsets lie in the named spans of a Document, such as "headings" or "bold"."""
        spans = [
            (origin + span.start, origin + span.end)
            for source, origin in zip(self.sources, self.source_starts, strict=False)
            if isinstance(source, Document)
            for span in _layout(source, layouts)
        ]
        if not spans:
            return np.zeros(len(offsets), np.bool_)
        opened, closed = np.sort(spans, axis=0).T
        return opened.searchsorted(offsets, "right") > closed.searchsorted(offsets, "right")


def _owners(bounds: Ints) -> Ints:
    return np.zeros(bounds[1], np.intp) if len(bounds) == 2 else owners(bounds[1:] - bounds[:-1])


def _layout(document: Document, names: Iterable[str]) -> list[Span]:
    return [span for name in names for span in getattr(document, name)]
