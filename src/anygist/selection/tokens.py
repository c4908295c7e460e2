"""Counting tokens with whatever tokenizer the user brings."""

from collections.abc import Sized
from typing import Any

from anygist.errors import InputTypeError


class TokenCounter:
    """Counts with a function, a tiktoken encoding or a Hugging Face tokenizer."""

    def __init__(self, tokenizer: Any) -> None:
        if isinstance(tokenizer, str) or not (callable(tokenizer) or hasattr(tokenizer, "encode")):
            raise InputTypeError(
                "a tokens budget needs a tokenizer: a function that counts, a tiktoken encoding "
                f"or a Hugging Face tokenizer, not {tokenizer!r}"
            )
        if hasattr(tokenizer, "no_truncation") and (tokenizer.truncation or tokenizer.padding):
            # Many tokenizer.json files pad and truncate to a fixed length, which hides the count.
            tokenizer = tokenizer.from_str(tokenizer.to_str())
            tokenizer.no_truncation()
            tokenizer.no_padding()
        self._tokenizer = tokenizer
        self.overhead = self("")  # special tokens, such as [CLS] and [SEP]
        self.separator = max(0, self("a\na") - 2 * self("a") + self.overhead)

    def __call__(self, text: str) -> int:
        tokenizer = self._tokenizer
        # tiktoken's `encode` refuses a text that mentions a special token.
        encode = getattr(tokenizer, "encode_ordinary", getattr(tokenizer, "encode", tokenizer))
        tokens = encode(text)
        return len(tokens) if isinstance(tokens, Sized) else int(tokens)
