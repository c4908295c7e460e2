"""The two stages of the model, each fitted by maximum likelihood."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import block_diag, csr_array
from scipy.special import expit, log_expit

from anygist.arrays import Floats, owners
from anygist.methods.coverage.model import Model
from anygist.training.examples import Example

MEMBERS = 6
UNITS = 10  # of each member
STEPS = 70
DECAY = 1e-3
LINEAR_DECAY = 0.3  # the linear unit's share of that
WORD_WORTH = 0.3  # beside a pair, which says more about the sentence that it came from
BACKGROUND = 0.1  # the part of a summary that is drawn from no sentence in particular
_CORPUS_STEADINESS = 1.5  # the shape of the gamma distribution that varies a corpus's weight
_PRIOR_DECAY = 4e-3
_TERM_DECAY = 1e-3
_TERMS_SAMPLED = 500  # from each example

Loss = Callable[[Floats], tuple[float, Floats]]  # a value and its gradient


def fit(examples: Sequence[Example], weights: Floats, corpora: Sequence[str]) -> Model:
    """A model from nothing: the mean of several networks, each with the corpora weighted afresh.

    What only one corpus teaches then averages out, and what they share carries to new languages.
    """
    lots, members = np.random.default_rng(0), []
    names, numbers = np.unique(corpora, return_inverse=True)
    for _ in range(MEMBERS):
        varied = weights * lots.gamma(_CORPUS_STEADINESS, size=len(names))[numbers]
        varied *= lots.exponential(size=len(weights))
        members.append(_fit_salience(examples, varied / varied.sum(), None, DECAY))
    return _fit_curve(examples, weights / weights.sum(), _mean(members), _TERM_DECAY)


def adapt(examples: Sequence[Example], prior: Model, caution: float) -> Model:
    """A model for these examples that stays near `prior`, the more so the greater the `caution`."""
    weights = np.full(len(examples), 1 / len(examples))
    model = _fit_salience(examples, weights, prior, _PRIOR_DECAY * caution)
    model = replace(model, slope=prior.slope, intercept=prior.intercept)
    return _fit_curve(examples, weights, model, _TERM_DECAY * caution)


def _mean(members: Sequence[Model]) -> Model:
    """One network with all their units, and their linear units merged."""
    linear = np.mean([one.hidden[:, 0] * one.outputs[0] for one in members], 0)
    return Model(
        np.column_stack([linear, *(one.hidden[:, 1:] for one in members)]),
        np.concatenate([[0], *(one.biases[1:] for one in members)]),
        np.concatenate([[1], *(one.outputs[1:] / len(members) for one in members)]),
    )


def _fit_curve(examples: Sequence[Example], weights: Floats, model: Model, decay: float) -> Model:
    curve = np.array([model.slope, model.intercept])
    slope, intercept = _minimum(_term_loss(examples, weights, model), curve, curve, decay).tolist()
    return replace(model, slope=slope, intercept=intercept)


def _fit_salience(
    examples: Sequence[Example], weights: Floats, prior: Model | None, strength: float
) -> Model:
    features = np.concatenate([example.features for example in examples])
    sizes = np.array([len(example.features) for example in examples])
    rows = (weights / sizes).repeat(sizes)
    mean = rows @ features
    scale = np.sqrt(rows @ (features - mean) ** 2) + 0.05
    inputs = np.c_[(features - mean) / scale, np.ones(len(features))].astype(np.float32)
    likelihood = _mixture(examples, weights)

    def loss(parameters: Floats) -> tuple[float, Floats]:
        hidden, outputs = parameters[:-1].astype(np.float32), parameters[-1].astype(np.float32)
        units = inputs @ hidden
        active = units > 0
        active[:, 0] = True
        units *= active
        value, slopes = likelihood(units @ outputs)
        slopes = slopes.astype(np.float32)
        return value, np.vstack([inputs.T @ (active * slopes[:, None]) * outputs, slopes @ units])

    # A row for each feature, then the biases, then the outputs.
    if prior is None:
        start = np.random.default_rng(0).normal(0, 0.15, (len(mean) + 2, UNITS + 1))
        centre = np.zeros_like(start)
        centre[-1, 0] = start[-1, 0] = 1
    else:
        biases = prior.biases + mean @ prior.hidden
        centre = start = np.vstack([prior.hidden * scale[:, None], biases, prior.outputs])
    decay = np.full(start.shape, strength)
    decay[:, 0] *= LINEAR_DECAY
    decay[-1, 0] = 1
    found = _minimum(loss, start, centre, decay)
    hidden = found[:-2] / scale[:, None]
    return Model(hidden, found[-2] - mean @ hidden, found[-1])


def _mixture(examples: Sequence[Example], weights: Floats) -> Loss:
    """The negative log likelihood of the references' terms, given the sentences' log saliences.

    A summary is taken to draw each term from a sentence that it chose by salience and length.
    So a sentence gets little credit for a term that other sentences hold too.
    """
    blocks, targets, tokens, sizes = [], [], [], []
    for example, weight in zip(examples, weights, strict=True):
        text, terms = example.evidence.text, example.evidence.terms
        held = example.held.nonzero()[0]
        uses = np.full(len(terms.ids), 1 / len(text.token_starts))
        blocks.append(csr_array((uses, (terms.ids, text.token_sentences.repeat(2))))[held])
        target = example.held[held] * np.where(terms.firsts[held] % 2, 1, WORD_WORTH)
        targets.append(weight * target / target.sum())
        tokens.append(text.token_counts)
        sizes.append(np.diff(text.source_bounds))
    shares = block_diag(blocks, "csr")
    target, counts = np.concatenate(targets), np.concatenate(tokens)
    sources = owners(np.concatenate(sizes))
    lengths = counts / np.bincount(sources, counts)[sources]
    background = BACKGROUND * shares.sum(1)

    def likelihood(logits: Floats) -> tuple[float, Floats]:
        salience = np.exp(logits.clip(-60, 60), dtype=np.float64)
        salience /= np.bincount(sources, salience * lengths)[sources]
        chances = shares @ salience + background
        credit = salience * (shares.T @ (target / chances))
        due = salience * lengths * np.bincount(sources, credit)[sources]
        return -target @ np.log(chances), due - credit

    return likelihood


def _term_loss(examples: Sequence[Example], weights: Floats, model: Model) -> Loss:
    """That of a logistic regression on each term's log expected count."""
    lots = np.random.default_rng(0)
    samples = []
    for example, weight in zip(examples, weights, strict=True):
        evidence = example.evidence
        terms = lots.choice(evidence.terms.ids, _TERMS_SAMPLED)
        expected = evidence.expected_counts(model.salience(evidence, example.features))
        # Uses are drawn, not terms, so a frequent term comes up too often.
        rows = weight / _TERMS_SAMPLED / np.sqrt(evidence.terms.counts[terms])
        samples.append([np.log(expected[terms]), example.held[terms], rows])
    inputs, targets, rows = np.concatenate(samples, 1)

    def loss(curve: Floats) -> tuple[float, Floats]:
        odds = curve[0] * inputs + curve[1]
        errors = rows * (expit(odds) - targets)
        return rows @ ((1 - targets) * odds - log_expit(odds)), np.array(
            [errors @ inputs, errors.sum()]
        )

    return loss


def _minimum(loss: Loss, start: Floats, centre: Floats, decay: Floats | float) -> Floats:
    """Where the loss is least, with each parameter pulled toward `centre`."""

    def pulled(flat: Floats) -> tuple[float, Floats]:
        parameters = flat.reshape(start.shape)
        value, gradient = loss(parameters)
        pull = decay * (parameters - centre)
        return value + (pull * (parameters - centre)).sum() / 2, (gradient + pull).ravel()

    limits = {"maxiter": STEPS, "ftol": 1e-7}
    found = minimize(pulled, start.ravel(), jac=True, method="L-BFGS-B", options=limits)  # type: ignore[call-overload]
    return found.x.reshape(start.shape)
