"""`anygist FILE...`"""

import json
import sys
from argparse import ArgumentParser

from anygist.cli.console import printable
from anygist.cli.options import add_summarizer_options, summarizer_from
from anygist.readers import read


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="anygist")
    parser.add_argument("files", nargs="*", metavar="FILE")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    add_summarizer_options(parser)
    options = parser.parse_intermixed_args(arguments)
    summarizer = summarizer_from(options, parser)
    for summary in summarizer.each(map(read, options.files or [sys.stdin.buffer.read()])):
        print(
            json.dumps(summary.to_dict()) if options.format == "json" else printable(summary.text)
        )
    return 0
