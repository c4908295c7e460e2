"""A scikit-learn transformer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from anygist.errors import InputTypeError, needs_extra
from anygist.integrations.options import Options
from anygist.summary import Summary

with needs_extra("sklearn"):
    from joblib import effective_n_jobs
    from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
    from sklearn.utils.validation import validate_data


@dataclass(eq=False, repr=False, kw_only=True)
class AnygistTransformer(  # type: ignore[call-arg]
    Options,
    OneToOneFeatureMixin,  # type: ignore[misc]
    TransformerMixin,  # type: ignore[misc]
    BaseEstimator,  # type: ignore[misc]
    # set_output would make a column a DataFrame, of which a vectorizer reads only the header.
    auto_wrap_output_keys=None,
):
    """Replaces each text of a column or table by its summary, and a missing one by "".

    Takes the options of `Summarizer`. Pandas input gives pandas output; the rest, an array.
    """

    n_jobs: int | None = None

    def fit(self, X: Any, y: Any = None) -> Self:  # noqa: N803
        """Learns nothing: checks the options and notes a table's columns."""
        self._summarizer()
        if _cells(X).ndim == 2:
            validate_data(self, X, skip_check_array=True)
        return self

    def transform(self, X: Any) -> Any:  # noqa: N803
        cells = _cells(X)
        if cells.ndim == 2 and hasattr(self, "n_features_in_"):
            validate_data(self, X, skip_check_array=True, reset=False)
        texts = np.array([summary.text for summary in self.summaries(cells)], object)
        if not hasattr(X, "iloc"):
            return texts.reshape(cells.shape)
        frame = X.astype(object)
        frame.iloc[:] = texts.reshape(cells.shape)
        return frame

    def summaries(self, X: Any) -> Iterator[Summary]:  # noqa: N803
        """Each text's Summary, with its offsets and scores, row by row."""
        texts = ("" if _is_missing(cell) else cell for cell in _cells(X).flat)
        return self._summarizer().each(texts, workers=effective_n_jobs(self.n_jobs))

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        if hasattr(self, "n_features_in_"):
            return super().get_feature_names_out(input_features)
        return np.array(["summary"] if input_features is None else input_features, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.one_d_array = tags.input_tags.string = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags


def _cells(texts: Any) -> Any:
    # As objects: NumPy would pad strings to the longest, and drop their trailing NULs.
    cells = np.asarray(texts, object)
    if cells.ndim not in (1, 2):
        raise InputTypeError(f"expected a column or table of texts, not {type(texts).__name__}")
    return cells


def _is_missing(cell: Any) -> bool:
    """None, NaN or pandas' NA."""
    return cell is None or type(cell).__name__ == "NAType" or cell != cell
