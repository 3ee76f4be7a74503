"""Measure accuracy against files that a person has normalised.

Precision is the share of the changes made that are right. Recall is the share of the changes needed that were made
and are right. If a file has reviewed passages, only they are scored.
"""

from argparse import ArgumentParser, Namespace

from vard.cli import console, options
from vard.cli.parser import positive
from vard.errors import VardError
from vard.outputs.selection import texts_in
from vard.training.evaluation import Figures, evaluate
from vard.training.learning import document_source
from vard.training.train import read_each_labelled


def add_arguments(parser: ArgumentParser) -> None:
    options.add_normalised(parser)
    add = parser.add_argument
    add("--json", action="store_true", help="write JSON")
    add("--errors", type=positive, default=0, metavar="N", help="list the N commonest errors")
    options.add_common(parser)


def run(args: Namespace) -> int:
    pipeline, failures = options.pipeline_from(args), list[str]()
    if not (paths := texts_in(args.files, failures)) and not failures:
        raise VardError(f"{args.files[0]}: there are no files to evaluate")
    scored: dict[str, Figures] = {}
    with console.progress_bar() as progress:
        for done, document in enumerate(read_each_labelled(pipeline, paths, failures)):
            progress(path := str(document.path), done / len(paths))
            if pipeline.profile.replaced_by(document_source(document)):
                console.complain(f"{path}: the profile was trained on this, which flatters it; see vard curve")
            if document.decisions or document.reviewed:
                scored[path] = evaluate(pipeline, document)[pipeline.options.threshold]
            else:
                failures.append(f"{path}: nothing to compare with, as no word in it is normalised or reviewed")
    if scored:
        _print(scored, args)
    return console.report(failures)


def _summary(figures: Figures) -> dict[str, float]:
    shares = {name: round(getattr(figures, name), 2) for name in ("accuracy", "precision", "recall")}
    return {"words": figures.words} | shares


def _print(scored: dict[str, Figures], args: Namespace) -> None:
    total = sum(scored.values(), Figures())
    error_columns = ("count", "original", "wanted", "given")
    errors = [(count, *error) for error, count in total.errors.most_common(args.errors)]
    if args.json:
        files = [{"file": path} | _summary(figures) for path, figures in scored.items()]
        listed = [dict(zip(error_columns, error, strict=True)) for error in errors]
        console.print_json(_summary(total) | {"files": files, "errors": listed})
        return
    rows = [(name, *_summary(figures).values()) for name, figures in [*scored.items(), ("all", total)]]
    console.print_table([("file", *_summary(total)), *rows], "<>>>>")
    if errors:
        console.show("")
        console.print_table([error_columns, *errors], "><<<")
