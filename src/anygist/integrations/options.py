"""A Summarizer's settings as plain fields, the form in which every framework wants them."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from anygist.methods import Method
from anygist.selection.extract import Search
from anygist.summarizer import Summarizer


@dataclass(eq=False, repr=False, kw_only=True)
class Options:
    """The options of `Summarizer` but `fit`, a name that scikit-learn needs for its method."""

    method: str | Method = "coverage"
    words: int | None = None
    chars: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    tokenizer: Any = None
    query: str | None = None
    search: str | Search | None = None
    model: str | Path | None = None

    def _summarizer(self, own_tokenizer: Any = None) -> Summarizer:
        """The framework's own tokenizer serves a tokens budget that names none."""
        options = {field.name: getattr(self, field.name) for field in fields(Options)}
        if self.tokens is not None and self.tokenizer is None:
            options["tokenizer"] = own_tokenizer
        return Summarizer(**options)
