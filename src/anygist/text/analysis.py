"""One pass over the texts, into the integer arrays that every method shares."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from anygist.arrays import MIX, Bools, Groups, Hashes, Ints, group, owners
from anygist.errors import InputError
from anygist.text.characters import KINDS, Kinds, code_points
from anygist.text.document import MAX_CHARS, Document, Source, Span, text_of
from anygist.text.letters import Letters
from anygist.text.sentences import find_sentences
from anygist.text.words import word_starts

STEM_LETTERS = 5


class Analysis:
    """The tokens, sentences and paragraphs of some sources, joined into one `text`.

    A token is one occurrence of a term. Offsets index `text`. Sentences without a token are
    left out. A *topic* is what one summary covers: all the sources, or with `apart`, each source
    alone. Topics share no term ids, so a batch gives each text the result it would get alone.
    """

    def __init__(self, sources: Sequence[Source], *, apart: bool = False) -> None:
        texts = [text_of(source) for source in sources]
        self.sources = sources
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
        # Source s holds sentences source_bounds[s]:source_bounds[s + 1]; likewise for topics.
        self.source_bounds = self.starts.searchsorted(self.source_starts)
        self.topic_bounds = self.source_bounds if apart else np.array([0, len(self)])

    def _find_sentences(self, texts: list[str], codes: Ints) -> None:
        starts: list[int] = []
        ends: list[int] = []
        openers: list[int] = []
        counts = []
        for text, origin in zip(texts, self.source_starts, strict=False):
            found = find_sentences(text, codes[origin : origin + len(text)])
            openers += [len(starts) + index for index in found[2]]
            starts += found[0]
            ends += found[1]
            counts.append(len(found[0]))
        spans = np.array([starts, ends], np.intp)
        spans += np.array(self.source_starts[:-1], np.intp).repeat(counts)
        firsts, lasts = self.token_starts.searchsorted(spans)
        paragraphs = np.bincount(openers, minlength=len(starts)).cumsum() - 1
        worded = (firsts < lasts).nonzero()[0]
        self.starts: Ints = spans[0][worded]
        self.ends: Ints = spans[1][worded]
        self.paragraphs: Ints = paragraphs[worded]
        self.first_tokens: Ints = firsts[worded]
        self.token_counts: Ints = lasts[worded] - self.first_tokens
        self.last_tokens: Ints = lasts[worded] - 1

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.starts)

    def sentence(self, index: int) -> str:
        return self.text[self.starts[index] : self.ends[index]]

    @cached_property
    def openers(self) -> Ints:
        """The sentences that open a paragraph."""
        opens = np.ones(len(self), np.bool_)
        np.not_equal(self.paragraphs[1:], self.paragraphs[:-1], out=opens[1:])
        return opens.nonzero()[0]

    @cached_property
    def token_ends(self) -> Ints:
        return self.letters.offsets(self.token_positions + self.token_lengths)

    @cached_property
    def token_sentences(self) -> Ints:
        return owners(self.token_counts)

    @cached_property
    def sentence_sources(self) -> Ints:
        return owners(self.source_bounds[1:] - self.source_bounds[:-1])

    @cached_property
    def sentence_topics(self) -> Ints:
        return owners(self.topic_bounds[1:] - self.topic_bounds[:-1])

    @cached_property
    def word_counts(self) -> Ints:
        """Each sentence's length in the unit of a `words` budget."""
        words = word_starts(self.kinds)
        # A sentence that is glued to the one before it still opens with a word of its own.
        return words.searchsorted(self.ends) - words.searchsorted(self.starts, "right") + 1

    @cached_property
    def hashes(self) -> Hashes:
        """Two rows: each token's folded spelling, and its first few letters."""
        lengths = np.minimum(self.token_lengths, [[MAX_CHARS], [STEM_LETTERS]])
        return self.letters.hashes(self.token_positions, lengths)

    @cached_property
    def terms(self) -> Groups:
        """Tokens grouped by folded spelling."""
        return self.group_tokens(self.hashes[0])

    def group_tokens(self, hashes: Hashes) -> Groups:
        """Group one hash per token, within each topic."""
        return group(self.by_topic(hashes, self.token_counts))

    def by_topic(self, hashes: Hashes, counts: Ints | int) -> Hashes:
        """Hashes, `counts` for each sentence, with their topic's number in the highest bits."""
        bits = (len(self.topic_bounds) - 2).bit_length()
        if not bits:
            return hashes
        return hashes >> bits | (self.sentence_topics.view(np.uint64) << 64 - bits).repeat(counts)

    @cached_property
    def sentence_kinds(self) -> Kinds:
        """The kinds of character in each sentence and the spaces after it."""
        return np.bitwise_or.reduceat(self.kinds, self.starts)

    @cached_property
    def originals(self) -> Bools:
        """Sentences that do not repeat, term for term, an earlier one of their topic."""
        places = np.arange(len(self.token_starts)) - self.first_tokens.repeat(self.token_counts)
        ordered = self.hashes[0] * (2 * places.view(np.uint64) + 1)
        ordered ^= ordered >> 29
        prints = np.add.reduceat(ordered, self.first_tokens)
        originals = np.zeros(len(self), np.bool_)
        originals[group(self.by_topic(prints * MIX, 1)).firsts] = True
        return originals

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
        inside: Bools = opened.searchsorted(offsets, "right") > closed.searchsorted(
            offsets, "right"
        )
        return inside


def _layout(document: Document, names: Iterable[str]) -> list[Span]:
    return [span for name in names for span in getattr(document, name)]
