"""Normalise one file, and add sentences, parts of speech and lemmas.

A person's decisions and corrections are kept, whether they are in FILE or in an earlier OUT.
"""

from argparse import ArgumentParser, Namespace

from vard import formats
from vard.cli import console, options
from vard.corpus.single import save_output
from vard.corpus.workers import collector_paused
from vard.formats.table import ANNOTATED


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file_and_output(parser)
    add = parser.add_argument
    add("--format", choices=ANNOTATED, help="what to write (default: by the ending of OUT, or else conllu)")
    add("--tokens", action="store_true", help="read one token a line, with a blank line after each sentence")
    options.add_common(parser)


@collector_paused()
def run(args: Namespace) -> int:
    pipeline = options.pipeline_from(args)
    pipeline.annotator  # noqa: B018 (a profile with no tagger says so before any work)
    data, name = console.read_input(args.file)
    if args.tokens:
        document = formats.read_tokens(data, name, pipeline.profile.settings.words, pipeline.markup)
    else:
        document = pipeline.read_bytes(data, name)
    document.path = None if args.file == console.STANDARD_STREAM else args.file
    ending = args.output.suffix.lower().lstrip(".").replace("xml", "tei")
    format, kept = ANNOTATED.get(args.format or ending, formats.Format.CONLLU), list[str]()
    if console.is_stream(args.output):
        pipeline.annotate(document)
        console.write_output(args.output, pipeline.write(document, format))
    else:
        _, kept = save_output(pipeline, document, args.output, format, pipeline.annotate)
    for notice in document.notices + kept:
        console.complain(f"{name}: {notice}")
    return 0
