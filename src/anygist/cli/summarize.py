"""`anygist FILE...`"""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from pathlib import Path

from anygist.cli.console import complain
from anygist.cli.options import add_summarizer_options, summarizer_from
from anygist.cli.output import Report, write
from anygist.errors import InputError
from anygist.methods import keyphrases
from anygist.readers import files_in, read
from anygist.summarizer import Summarizer
from anygist.text.document import Document

_EPILOG = """\
examples:
  anygist report.pdf --words 100
  anygist notes/ --together --query "who paid?"
  anygist page.html --format html --highlight > marked.html

other commands, each with its own --help:
  anygist batch      summarize every row of a table, or a folder
  anygist evaluate   compare methods on a corpus
  anygist train      fit the default method to your own summaries
  anygist serve      start the local page and the HTTP API

exit codes: 0 done, 1 an input could not be summarized, 2 wrong options
"""


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.version:
        from importlib.metadata import version

        print(f"anygist {version('anygist')}")
        return 0
    if not options.files and sys.stdin.isatty():
        parser.error("give a FILE, or pipe a text in; --help shows examples")
    if options.format in ("markdown", "html") and (options.explain or options.keyphrases):
        parser.error("--explain and --keyphrases go with --format text or json")
    if options.format in ("text", "json") and options.highlight:
        parser.error("--highlight goes with --format markdown or html")
    job = _Job(summarizer_from(options, parser), options)
    several = len(options.files) > 1 or any(Path(name).is_dir() for name in options.files)
    write(job.reports(), options.format, highlight=options.highlight, named=several)
    return 1 if job.failed else 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="anygist",
        usage="%(prog)s [FILE ...] [options]",
        description="Pick the sentences that matter from a text in any language.",
        epilog=_EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="text, Markdown, HTML, PDF, Word, ODT, EPUB, slides, mail or subtitles, or a folder "
        "of them; with none, or -, standard input",
    )
    parser.add_argument("--together", action="store_true", help="one summary of all the files")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    add_summarizer_options(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format",
        choices=["text", "json", "markdown", "html"],
        default="text",
        help="json gives offsets, scores and pages, on one line for each summary",
    )
    output.add_argument(
        "--highlight", action="store_true", help="the whole text with the summary marked"
    )
    output.add_argument("--explain", action="store_true", help="every sentence's score, and why")
    output.add_argument("--keyphrases", action="store_true", help="add names and key phrases")
    return parser


class _Job:
    """Summarizes the inputs one by one. One that fails is named, and does not stop the others."""

    def __init__(self, summarizer: Summarizer, options: Namespace) -> None:
        self._summarizer = summarizer
        self._options = options
        self.failed = False

    def reports(self) -> Iterator[Report]:
        documents = self._documents()
        topics = [list(documents)] if self._options.together else ([one] for one in documents)
        for topic in filter(None, topics):
            try:
                yield self._report(topic)
            except InputError as error:
                self._fail(f"{', '.join(one.name or 'standard input' for one in topic)}: {error}")

    def _report(self, documents: list[Document]) -> Report:
        summary = self._summarizer.together(documents)
        if not summary.sentences:
            raise InputError("there are no words to summarize")
        if summary.query_matched is False:
            complain("nothing matches the query, so this is the general summary")
        return Report(
            summary,
            documents,
            self._summarizer.explain(list(documents)) if self._options.explain else None,
            [keyphrases(one) for one in documents] if self._options.keyphrases else None,
        )

    def _documents(self) -> Iterator[Document]:
        for name in self._options.files or ["-"]:
            paths = files_in(name) if Path(name).is_dir() else [name]
            if not paths:
                self._fail(f"{name}: the folder holds no documents")
            for path in paths:
                try:
                    yield read(sys.stdin.buffer if path == "-" else path)
                except InputError as error:
                    self._fail(str(error))

    def _fail(self, message: str) -> None:
        complain(message)
        self.failed = True
