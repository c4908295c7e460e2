"""How well each sentence answers a query."""

from typing import NamedTuple

import numpy as np

from anygist.arrays import Bools, Floats, Ints, sums
from anygist.query.index import SHORT_WORD, Hits
from anygist.text.analysis import Analysis
from anygist.text.characters import DIGIT, UNSPACED, UPPER, WIDE
from anygist.text.word_set import WordSet

# Runs of query words count too: in unspaced scripts, only they make a word.
_RUN_WEIGHTS = np.array([1.0, 0.5, 0.25])
_K1, _B = 0.9, 0.4  # BM25's usual constants for short passages
_COMMON_SHARE = 0.2
_FRAME_WEIGHT = 0.2

# The words that make a question of a topic. Statements seldom hold them, so rarity overrates them.
_FRAME = WordSet(
    """
    what which who whom whose when where why how many much do does did is are was were can i my
    the a an of to in on for about and or
    que qué quem quién qual cuál quais quando cuándo onde dónde como cómo quanto quantos cuánto
    cuántos porque qui quoi quel quelle quels quand où pourquoi comment combien est
    wer wen wem welche welcher welches wann wo warum wie viele chi cosa quale dove perché
    wat waar wanneer waarom hoe hva hvem hvor vad vem co kto kiedy gdzie dlaczego jak ile
    что кто когда где почему как какой какая какие сколько hangi nasıl nerede neden kaç
    apa siapa kapan mengapa bagaimana berapa gì nào τι ποιος πότε πού πώς מה מי מתי איפה למה איך
    ما ماذا من متى أين لماذا كيف كم هل أي هو هي الذي التي چه کجا چرا چگونه کیا کون کب کہاں کیوں
    क्या कौन किस किसने कब कहाँ कहां क्यों कैसे कितने कितनी कितना কী কে কখন কোথায় কেন
    什 么 麼 哪 谁 誰 吗 嗎 呢 怎 何 的 是 무엇 누가 언제 어디 왜 어떻게
    """
)


class Relevance(NamedTuple):
    own: Floats  # for each sentence, the weight of the query's words in it
    paragraph: Floats  # and in its paragraph
    previous: Floats  # and in the sentence before, to which its pronouns point
    tokens: Floats  # for each token


def relevance(text: Analysis, query: Analysis, hits: Hits) -> Relevance | None:
    """Words weigh by their rarity among the sentences, as in BM25. None if nothing matches."""
    telling = ~_FRAME.holds(query)
    telling |= not telling.any()
    if not _is_match(text, query, hits, telling):
        return None
    words, tokens, likeness = _with_runs(hits, len(query.token_lengths), len(text.token_lengths))
    sentences = text.token_sentences[tokens]
    firsts = _changes(words, sentences)
    best = np.maximum.reduceat(likeness, firsts)
    spread = np.bincount(words[firsts], best)
    rarity = np.log(1 + (len(text) - spread + 0.5) / (spread + 0.5))
    rarity *= _RUN_WEIGHTS.repeat(len(telling))[: len(rarity)]
    rarity[: len(telling)] *= _priors(query, telling)[: len(rarity)]
    weights = rarity[words] * likeness
    own = sums(sentences[firsts], rarity[words[firsts]] * best, len(text))
    own *= (_K1 + 1) / (
        1 + _K1 * (1 - _B + _B * text.token_counts * (len(text) / len(text.token_lengths)))
    )
    paragraphs = text.paragraphs[sentences]
    firsts = _changes(words, paragraphs)
    best = np.maximum.reduceat(weights, firsts)
    around = sums(paragraphs[firsts], best, text.paragraphs[-1] + 1)[text.paragraphs]
    previous = np.append(0, own[:-1] * (text.paragraphs[1:] == text.paragraphs[:-1]))
    return Relevance(own, around, previous, sums(tokens, weights, len(text.token_lengths)))


def _priors(query: Analysis, telling: Bools) -> Floats:
    """A few sentences are a poor guide to rarity. In any language, short words are commoner."""
    lengths = query.token_lengths
    relative = np.minimum(lengths * (len(lengths) / lengths.sum()), 1)
    is_name = query.kinds[query.token_starts] & (UPPER | DIGIT) != 0
    return np.where(telling, np.where(is_name, 1, relative), _FRAME_WEIGHT)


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
    changes = np.ones(len(words), np.bool_)
    np.logical_or(words[1:] != words[:-1], places[1:] != places[:-1], out=changes[1:])
    return changes.nonzero()[0]


def _is_match(text: Analysis, query: Analysis, hits: Hits, telling: Bools) -> bool:
    """Whether more was found than the words that any text has, such as "the" or 的."""
    counts = np.bincount(hits.words, hits.likeness, len(telling))
    if counts.all():
        return True
    common = (counts > max(1, _COMMON_SHARE * len(text))) & (query.token_lengths <= SHORT_WORD)
    found = telling[hits.words]
    # A lone letter of an unspaced script says little: it takes two in a row.
    lone = (query.kinds[query.token_starts] & (WIDE | UNSPACED) != 0)[hits.words]
    if (found & ~lone & ~common[hits.words]).any() or counts[telling].all():
        return True
    cells = (hits.words * (len(text.token_lengths) + 1) + hits.tokens)[found & lone]
    return bool(np.isin(cells + len(text.token_lengths) + 2, cells).any())
