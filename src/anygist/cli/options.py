"""The flags that set up a Summarizer, for every subcommand that needs one."""

from argparse import ArgumentParser, Namespace

from anygist.errors import InputError
from anygist.methods import METHODS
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
    length.add_argument(
        "--fit",
        choices=["within", "reach"],
        default="within",
        help="stay within the budget (default), or add sentences until it is reached",
    )
    method = parser.add_argument_group("method")
    method.add_argument(
        "--method", default="coverage", metavar="NAME", help=f"one of {', '.join(METHODS)}"
    )


def summarizer_from(options: Namespace, parser: ArgumentParser) -> Summarizer:
    """The Summarizer that the flags describe. A bad setting is a usage error."""
    try:
        return Summarizer(
            options.method,
            words=options.words,
            chars=options.chars,
            sentences=options.sentences,
            ratio=options.ratio,
            fit=options.fit,
        )
    except InputError as error:
        parser.error(str(error))
