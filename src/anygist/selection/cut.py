"""Cutting a sentence down, for a budget that no whole sentence fits."""

from bisect import bisect_right

from anygist.selection.budget import Budget
from anygist.text.analysis import Analysis
from anygist.text.characters import MARK, SPACE


def cut(text: Analysis, sentence: int, budget: Budget, room: int) -> tuple[int, int]:
    """The longest opening of the sentence that fits and holds a term, as offsets.

    It ends at a space if it can, or else after a term, or else inside the first term.
    """
    first = text.first_tokens[sentence]
    term_ends = text.token_ends[first : first + text.token_counts[sentence]]
    start, end = int(text.starts[sentence]), int(text.ends[sentence])
    word_ends = (text.kinds[start + 1 : end + 1] == SPACE).nonzero()[0] + start + 1
    word_ends = word_ends[(word_ends >= term_ends[0]) & (text.kinds[word_ends - 1] != SPACE)]
    term_start = int(text.token_starts[first])
    inner_ends = range(term_start + 1, term_ends[0])
    choices = [
        (start, term_ends.tolist() if _is_unspaced(text, sentence) else word_ends.tolist()),
        (start, term_ends.tolist()),
        (term_start, [*(at for at in inner_ends if not text.kinds[at] & MARK), int(term_ends[0])]),
        (term_start, list(inner_ends)),
    ]
    for start, ends in choices:
        fitting = bisect_right(ends, room, key=lambda at: budget.cost_of(text.text[start:at]))
        if fitting:
            return start, ends[fitting - 1]
    return start, start


def _is_unspaced(text: Analysis, sentence: int) -> bool:
    return bool(text.token_counts[sentence] > 2 * len(text.sentence(sentence).split()))
