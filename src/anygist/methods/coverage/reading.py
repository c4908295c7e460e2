"""Which sentences read well on their own."""

import re

import numpy as np

from anygist.arrays import Bools
from anygist.text.analysis import Analysis
from anygist.text.characters import MARK, QUOTE, STOP, UNSPACED, WIDE, WORD, Kinds
from anygist.text.word_set import WordSet

_FEWEST_WORDS = 4
_LONGEST_HEADING = 20  # words
_LONGEST_CAPTION = 4  # sentences
_LEAST_PUNCTUATED = 0.25

_CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|uur|ur)?|tab(?:le|leau|ela|la|elle|ella|el)?|abb(?:ildung)?|photo|foto?"
    r"|image[nm]?|picture|chart|gr[aá]fico|caption|credit|source|fonte|fuente|quelle|źródło"
    r"|рис(?:унок)?|таблица|фото|источник|شكل|الشكل|جدول|الجدول|صورة|تصویر|चित्र|तालिका)"
    r"(?:\.? ?\d[\d.-]*+[a-z]?(?:(?<=\.)| ?[:.|–—-])| ?:)|[图圖表図] ?\d[\d.-]*+[\s:：]"
)

# Pronouns and connectives that point back, in the widely written languages. Left out are those
# that are an article or a plain word in another, such as "il", "die" and "de".
_POINTERS = WordSet("""
    he she they his her their it its this these those that but and so also however moreover
    furthermore therefore thus instead meanwhile nevertheless yet then besides otherwise such
    ele ela eles elas isso isto esse essa esses essas mas porém contudo entretanto também além
    ella ellos ellas él esto eso ese esa pero además también tampoco
    elle ils elles cela ceci celui celle mais cependant pourtant toutefois puis donc
    er sie dies diese dieser dieses aber doch jedoch außerdem dabei daher deshalb dennoch und
    lui essi esso ciò però tuttavia inoltre hij zij maar ook bovendien han hun hon dette detta
    ona oni ale jednak natomiast także też он она они оно это этот эта эти его её их но однако
    также поэтому αυτός αυτή αυτό αλλά όμως ωστόσο ancak ama ayrıca mereka namun tetapi nhưng họ
    هو هي وهو وهي وهم لكن ولكن كما ذلك وذلك وهذا وهذه اما ولی لیکن مگر تاہم انہوں وہ
    הוא היא הם אבל אך אולם वह वे उन्होंने उसने लेकिन इसके इससे मगर তিনি তারা কিন্তু তবে
    他 她 它 但 这 這 那 而 也 彼 그는 그녀는 그러나 하지만 또한
""")


def prose_and_leaning(text: Analysis) -> tuple[Bools, Bools]:
    """Which sentences are no heading, caption or fragment, and which lean on the one before.

    To lean is to open with a word that points back, or to hold one half of a quotation.
    """
    edges = text.spans.T.ravel()
    leaning = _POINTERS.holds(text, text.first_tokens)
    if text.letters.present & QUOTE:
        leaning |= np.bitwise_xor.reduceat(text.kinds, edges)[::2] & QUOTE != 0
    return _prose(text, np.bitwise_or.reduceat(text.kinds, edges)[::2]), leaning


def _prose(text: Analysis, kinds: Kinds) -> Bools:
    last_kinds = text.kinds[text.ends - 1]
    words = text.token_counts
    if text.letters.present & (WIDE | UNSPACED):
        words = words >> (kinds & (WIDE | UNSPACED) != 0)  # a word has two letters or more
    whole = (last_kinds & (WORD | MARK) == 0) & (kinds & STOP != 0)
    if np.count_nonzero(whole) < len(whole):
        # Notes, transcripts and Thai have few stops, so there the lack of one says nothing.
        stopped = np.bincount(text.sentence_sources, (whole - _LEAST_PUNCTUATED) * words)
        whole |= (stopped < 0)[text.sentence_sources] | (words > _LONGEST_HEADING)
    whole &= words >= _FEWEST_WORDS
    whole &= ~text.within(text.starts, "headings", "asides")
    for opener in text.openers:
        if _CAPTION.match(text.text, text.starts.item(opener)):
            end = text.paragraphs.searchsorted(text.paragraphs[opener], "right")
            whole[opener : end if end - opener <= _LONGEST_CAPTION else opener + 1] = False
    return whole
