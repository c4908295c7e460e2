"""The flags that set up a Summarizer, for every subcommand that needs one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from anygist.errors import InputError, needs_extra
from anygist.methods import METHODS
from anygist.methods.parameters import configure
from anygist.selection.searches import SEARCHES
from anygist.summarizer import Summarizer


def add_summarizer_options(parser: ArgumentParser) -> None:
    length = parser.add_argument_group(
        "length", "By default about a fifth of the text, from one sentence to 250 words."
    )
    budget = length.add_mutually_exclusive_group()
    budget.add_argument("--words", type=int, metavar="N", help="at most N words")
    budget.add_argument("--chars", type=int, metavar="N", help="at most N characters")
    budget.add_argument("--sentences", type=int, metavar="N", help="at most N sentences")
    budget.add_argument("--ratio", type=float, metavar="R", help="this share of the words, as 0.2")
    budget.add_argument("--tokens", type=int, metavar="N", help="at most N tokens of --tokenizer")
    length.add_argument(
        "--tokenizer", metavar="NAME", help="a tokenizer.json file, or a tiktoken encoding's name"
    )
    length.add_argument(
        "--fit",
        choices=["within", "reach"],
        default="within",
        help="stay within the budget (default), or add sentences until it is reached",
    )
    method = parser.add_argument_group("method")
    method.add_argument("--query", metavar="TEXT", help="keep what answers this question")
    method.add_argument(
        "--method", default="coverage", metavar="NAME", help=f"one of {', '.join(METHODS)}"
    )
    method.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a parameter of the method, as alpha=1.5; may be repeated",
    )
    method.add_argument("--search", choices=list(SEARCHES), help="how to choose among the scores")
    method.add_argument("--model", metavar="FILE", help="weights from 'anygist train'")


def summarizer_from(options: Namespace, parser: ArgumentParser) -> Summarizer:
    """The Summarizer that the flags describe. A bad setting is a usage error."""
    if options.tokens is not None and options.tokenizer is None:
        parser.error("--tokens needs --tokenizer, as in --tokenizer o200k_base")
    try:
        return Summarizer(
            configure(options.method, dict(pair.partition("=")[::2] for pair in options.set)),
            words=options.words,
            chars=options.chars,
            sentences=options.sentences,
            ratio=options.ratio,
            tokens=options.tokens,
            tokenizer=options.tokenizer and load_tokenizer(options.tokenizer),
            fit=options.fit,
            query=options.query,
            search=options.search,
            model=options.model,
        )
    except InputError as error:
        parser.error(str(error))


def load_tokenizer(name: str) -> Any:
    with needs_extra("tokens"):
        import tiktoken
        from tokenizers import Tokenizer
    if Path(name).is_file():
        try:
            return Tokenizer.from_file(name)
        except Exception as error:  # the library raises nothing narrower
            raise InputError(f"{name} is not a tokenizer.json file: {error}") from None
    if name not in (names := tiktoken.list_encoding_names()):
        raise InputError(f"--tokenizer takes a file or one of {', '.join(names)}, not {name!r}")
    return tiktoken.get_encoding(name)
