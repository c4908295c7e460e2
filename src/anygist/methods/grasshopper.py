"""Zhu, Goldberg, Van Gael and Andrzejewski, "Improving Diversity in Ranking using Absorbing
Random Walks" (2007).
"""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Scores
from anygist.methods.checks import check_number
from anygist.methods.graph import MAX_DAMPING, CosineGraph, visits
from anygist.methods.matrix import Matrix
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.rescoring import Rounds, rescoring
from anygist.methods.term_method import CONTENT_STEMS, TermMethod
from anygist.methods.terms import Terms

# Until choices times links reach this, the walk is solved again after every choice.
_EXACT_WORK = 3_000_000


@dataclass(frozen=True)
class Grasshopper(TermMethod):
    """The sentences that a walk visits most before a chosen sentence absorbs it.

    The walk follows a link with chance `damping` (λ). Otherwise it jumps to a sentence, in
    proportion to its position to the power of -`position_decay` (α).
    """

    threshold: float = 0.1
    damping: float = 0.5
    position_decay: float = 0.25
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("threshold", self.threshold, 0, 1)
        check_number("damping", self.damping, 0, MAX_DAMPING)
        check_number("position_decay", self.position_decay, 0, 2)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        text = terms.words.text
        graph = CosineGraph(Matrix.of(terms), self.threshold)
        positions = np.arange(len(text)) - text.source_bounds[text.sentence_sources] + 1.0
        prior = positions**-self.position_decay
        prior /= prior.sum()
        stationary = (1 - self.damping) * visits(graph, graph.degrees, self.damping, prior)

        def rounds(_extract: object) -> Rounds:
            values, free, links = stationary, np.ones(len(text)), int(graph.degrees.sum())
            due = 1
            for count in range(1, len(text) + 1):
                chosen = yield values
                free[chosen] = 0
                if count == due < len(text):
                    values = self._expected_visits(graph, prior, free)
                    due += 1 + count * links // _EXACT_WORK
                else:  # between solutions, take away the visits that came straight from it
                    sent = self.damping * values[chosen] / graph.degrees[chosen]
                    values = values - sent * graph.neighbours(chosen)
            yield values

        parts = {"pagerank": stationary, "degree": graph.degrees, "position prior": prior}
        return Scores(stationary, parts, search=rescoring(rounds))

    def _expected_visits(self, graph: CosineGraph, prior: Floats, free: Floats) -> Floats:
        """Nᵀ1, where N = (I - Q)⁻¹. The jumps are a rank-one part of Q (Sherman-Morrison)."""
        before_jump, per_jump = (
            visits(lambda vector: graph(vector) * free, graph.degrees, self.damping, starts)
            for starts in (free, (1 - self.damping) * prior * free)
        )
        return before_jump + per_jump * before_jump.sum() / (1 - per_jump.sum())
