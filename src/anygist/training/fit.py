"""The two stages of the model, each fitted by maximum likelihood."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import block_diag, csr_array
from scipy.special import expit, log_expit

from anygist.arrays import Floats, owners
from anygist.methods.coverage.features import TERM_FEATURES
from anygist.methods.coverage.model import Model
from anygist.training.examples import Example

UNITS = 16
STEPS = 80
DECAY = 4e-3
LINEAR_DECAY = 0.3
WORD_WORTH = 0.3  # beside a pair, which says more about the sentence that it came from
BACKGROUND = 0.1
_TERMS_SAMPLED = 300  # from each example


def fit(examples: Sequence[Example], weights: Floats, prior: Model | None = None) -> Model:
    """The model for these examples, held near `prior` if there is one, and otherwise near zero."""
    weights = weights / weights.sum()
    model = _fit_salience(examples, weights, prior)
    return replace(model, terms=_fit_terms(examples, weights, model))


def _fit_salience(examples: Sequence[Example], weights: Floats, prior: Model | None) -> Model:
    """A summary is taken to draw each term from a sentence, chosen by salience and length.

    So a sentence gets little credit for a term that other sentences hold too.
    """
    features = np.concatenate([example.features for example in examples])
    sizes = np.array([len(example.features) for example in examples])
    rows = (weights / sizes).repeat(sizes)
    mean = rows @ features
    spread = np.sqrt(rows @ (features - mean) ** 2) + 0.05
    inputs = np.c_[(features - mean) / spread, np.ones(len(features))].astype(np.float32)
    likelihood = _mixture(examples, weights)
    shape = (inputs.shape[1] + 1, UNITS + 1)  # the last row holds the outputs
    start = np.random.default_rng(0).normal(0, 0.15, shape)
    decay = np.full(shape, DECAY)
    decay[:, 0] *= LINEAR_DECAY
    decay[-2] = 0
    centre = np.zeros(shape)
    centre[-1, 0] = start[-1, 0] = 1
    decay[-1, 0] = 10

    def loss(parameters: Floats) -> tuple[float, Floats]:
        hidden, outputs = parameters[:-1].astype(np.float32), parameters[-1].astype(np.float32)
        units = inputs @ hidden
        active = units > 0
        active[:, 0] = True
        units *= active
        value, slopes = likelihood(units @ outputs)
        slopes = slopes.astype(np.float32)
        gradient = np.vstack([inputs.T @ (active * slopes[:, None]) * outputs, slopes @ units])
        pull = decay * (parameters - centre)
        return value + (pull * (parameters - centre)).sum() / 2, gradient + pull

    found = _minimum(loss, start)
    hidden = found[:-2] / spread[:, None]
    return Model(hidden, found[-2] - mean @ hidden, found[-1], np.zeros((len(TERM_FEATURES), 2)))


def _mixture(
    examples: Sequence[Example], weights: Floats
) -> Callable[[Floats], tuple[float, Floats]]:
    """The negative log likelihood of the references' terms, and its slopes, given log saliences."""
    blocks, targets, tokens, sizes = [], [], [], []
    for example, weight in zip(examples, weights, strict=True):
        text, terms = example.evidence.text, example.evidence.terms
        held = example.held.nonzero()[0]
        uses = (
            np.full(len(terms.ids), 2 / len(terms.ids)),
            (terms.ids, text.token_sentences.repeat(2)),
        )
        blocks.append(csr_array(uses)[held])
        target = example.held[held] * np.where(terms.firsts[held] % 2, 1, WORD_WORTH)
        targets.append(weight * target / target.sum())
        tokens.append(text.token_counts)
        sizes.append(np.diff(text.source_bounds))
    shares = block_diag(blocks, "csr")
    target, lengths = np.concatenate(targets), np.concatenate(tokens)
    sources = owners(np.concatenate(sizes))
    lengths = lengths / np.bincount(sources, lengths)[sources]
    background = BACKGROUND * shares.sum(1)

    def likelihood(logits: Floats) -> tuple[float, Floats]:
        salience = np.exp(logits.clip(-30, 30), dtype=np.float64)
        salience /= np.bincount(sources, salience * lengths)[sources]
        chances = shares @ salience + background
        credit = salience * (shares.T @ (target / chances))
        due = salience * lengths * np.bincount(sources, credit)[sources]
        return -target @ np.log(chances), due - credit

    return likelihood


def _fit_terms(examples: Sequence[Example], weights: Floats, model: Model) -> Floats:
    """A logistic regression for words, and one for pairs."""
    lots = np.random.default_rng(0)
    inputs, targets, rows = [], [], []
    for example, weight in zip(examples, weights, strict=True):
        evidence = example.evidence
        tokens = lots.integers(evidence.log_counts.shape[1], size=_TERMS_SAMPLED)
        salience = model.salience(evidence, example.features)
        ones = np.ones((_TERMS_SAMPLED, 2))
        columns = [evidence.expected_counts(salience), evidence.log_counts, evidence.lengths()]
        inputs.append(
            [*(column.T[tokens] for column in columns), np.log(evidence.shares[0]) * ones, ones]
        )
        targets.append(example.held[evidence.terms.ids.reshape(-1, 2)[tokens]])
        rows.append(weight / _TERMS_SAMPLED * np.exp(-0.5 * evidence.log_counts.T[tokens]))
    features, target, row = np.concatenate(inputs, 1), np.concatenate(targets), np.concatenate(rows)

    def loss(parameters: Floats) -> tuple[float, Floats]:
        odds = np.einsum("ftc,fc->tc", features, parameters)
        value = (row * ((1 - target) * odds - log_expit(odds))).sum()
        return value, np.einsum("ftc,tc->fc", features, row * (expit(odds) - target))

    return _minimum(loss, np.zeros((len(TERM_FEATURES), 2)), 25)


def _minimum(loss: Callable[[Floats], tuple[float, Floats]], start: Floats, steps=None) -> Floats:
    def flat_loss(parameters: Floats) -> tuple[float, Floats]:
        value, gradient = loss(parameters.reshape(start.shape))
        return value, gradient.ravel()

    found = minimize(
        flat_loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": steps or STEPS}
    )
    return found.x.reshape(start.shape)
