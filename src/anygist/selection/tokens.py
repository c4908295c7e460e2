"""Counting tokens with whatever tokenizer the user brings."""

from collections.abc import Callable, Mapping, Sized
from copy import deepcopy
from functools import partial
from math import ceil, prod
from numbers import Real
from typing import Any

from anygist.errors import InputError, InputTypeError


class TokenCounter:
    """Counts with a function, a tiktoken encoding or a Hugging Face tokenizer."""

    def __init__(self, tokenizer: Any) -> None:
        self._encode = _encoder(tokenizer)
        self.overhead = self("")  # special tokens, such as [CLS] and [SEP]
        # After a stop, since OpenAI's encodings make one token of a stop and a line break.
        self.separator = max(0, self("Yes.\nYes.") - 2 * self("Yes.") + self.overhead)

    def __call__(self, text: str) -> int:
        # Hugging Face refuses the halves of emoji that cut-off JSON leaves; tiktoken does this.
        tokens = self._encode(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        if isinstance(tokens, Mapping):
            tokens = tokens.get("input_ids")
        if isinstance(tokens, Real):
            return ceil(float(tokens))
        if isinstance(tokens, str) or not isinstance(tokens, Sized):
            raise InputTypeError("a tokenizer must return a count or a list of tokens")
        # Asked for tensors, a tokenizer gives a batch of one.
        return prod(tokens.shape) if hasattr(tokens, "shape") else len(tokens)


def _encoder(tokenizer: Any) -> Callable[[str], Any]:
    """Many tokenizer.json files pad and truncate, which hides the count: this does neither."""
    if hasattr(tokenizer, "encode_ordinary"):  # tiktoken, whose `encode` refuses "<|endoftext|>"
        return tokenizer.encode_ordinary
    if hasattr(tokenizer, "model_max_length"):  # transformers, which warns of long texts
        return partial(tokenizer.encode, verbose=False)
    if hasattr(tokenizer, "no_truncation"):  # tokenizers before 1.0
        if tokenizer.truncation or tokenizer.padding:
            tokenizer = deepcopy(tokenizer)
            tokenizer.no_truncation()
            tokenizer.no_padding()
        return tokenizer.encode
    if type(tokenizer).__module__.partition(".")[0] == "tokenizers":
        return partial(_compiled(tokenizer).encode, padding=None, truncation=None)
    encode = getattr(tokenizer, "encode", tokenizer)
    if isinstance(tokenizer, str) or not callable(encode):
        raise InputTypeError(
            "a tokens budget needs a tokenizer: a function that counts, a tiktoken encoding "
            f"or a Hugging Face tokenizer, not {tokenizer!r}"
        )
    return encode


def _compiled(tokenizer: Any) -> Any:
    try:
        return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    except ValueError as error:
        raise InputError(f"the tokenizer cannot be used: {error}") from None
