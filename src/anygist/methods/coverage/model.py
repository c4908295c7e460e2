"""The fitted weights, and the file that holds them."""

import json
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError
from anygist.lazy import lazy
from anygist.methods.coverage.features import SENTENCE_FEATURES, Evidence

FORMAT = "anygist-model"
VERSION = 1
SHIPPED = Path(__file__).with_name("weights.json")
_MAX_BYTES = 1_000_000


@dataclass(frozen=True, eq=False)
class Model:
    """Two stages: how much a summary draws on each sentence, then which terms it holds."""

    hidden: Floats  # sentence features × units; unit 0 is linear, the others are rectified
    biases: Floats
    outputs: Floats
    slope: float = 1  # of a term's log odds, against the log of its expected count
    intercept: float = 0

    def salience(self, evidence: Evidence, features: Floats) -> Floats:
        """How many times more than an average token each sentence's tokens are drawn on."""
        # Row by row, since a matrix product rounds a row differently in batches of other sizes.
        units = np.vecmat(features, self.hidden)
        units += self.biases
        logits = np.vecdot(np.maximum(units, self._floors, out=units), self.outputs)
        return evidence.normalized(np.exp(logits))

    @lazy
    def _floors(self) -> Floats:
        return np.append(-np.inf, np.zeros(len(self.biases) - 1))

    def odds_against(self, expected_counts: Floats) -> Floats:
        """The odds against a person's summary holding each term."""
        return np.exp(np.log(expected_counts) * -self.slope - self.intercept)

    def save(self, path: str | PathLike[str]) -> None:
        weights = {
            "hidden": dict(zip(SENTENCE_FEATURES, self.hidden.round(5).tolist(), strict=True)),
            "biases": self.biases.round(5).tolist(),
            "outputs": self.outputs.round(5).tolist(),
            "slope": round(self.slope, 5),
            "intercept": round(self.intercept, 5),
        }
        content = json.dumps({"format": FORMAT, "version": VERSION, **weights})
        Path(path).write_text(content.replace("], ", "],\n") + "\n", encoding="utf-8")


def load(path: str | PathLike[str]) -> Model:
    try:
        with Path(path).open("rb") as file:
            stored = json.loads(file.read(_MAX_BYTES))
        if stored["format"] != FORMAT:
            raise ValueError
        if (version := stored["version"]) == VERSION:
            return _from_stored(stored)
    except OSError as error:
        raise InputError(f"cannot read the model {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is not a model from 'anygist train', or it is damaged") from None
    raise InputError(f"{path} is a model of version {version}; it needs a newer anygist")


def _from_stored(stored: dict[str, Any]) -> Model:
    rows = [
        *(stored["hidden"][name] for name in SENTENCE_FEATURES),
        stored["biases"],
        stored["outputs"],
    ]
    layers, curve = (
        np.array(rows, np.float64),
        np.array([stored["slope"], stored["intercept"]], np.float64),
    )
    if layers.ndim != 2 or not layers.size or not np.isfinite(layers.sum() + curve.sum()):
        raise ValueError
    return Model(layers[:-2], layers[-2], layers[-1], *curve.tolist())


@cache
def shipped() -> Model:
    return load(SHIPPED)
