"""List the candidates for one word, best first. Confidence and scores run from 0 to 100."""

from argparse import ArgumentParser, Namespace

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.engine.fscore.ranker import Explanation


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD")
    parser.add_argument("--json", action="store_true", help="write JSON")
    parser.add_argument("--explain", action="store_true", help="add each method's F-score, the frequency and the rules")
    options.add_common(parser)


def run(args: Namespace) -> int:
    if len(args.word.split()) != 1:
        raise UsageError("give one word; vard normalise reads running text")
    pipeline = options.pipeline_from(args)
    rows = [
        {"modern": modern, "confidence": round(confidence, 2), "kind": kind or "unchanged"}
        | (_columns(pipeline.explain(args.word, modern)) if args.explain else {})
        for modern, confidence, kind in pipeline.suggest(args.word)
    ]
    if args.json:
        console.print_json(rows)
    elif rows:
        alignment = "".join("<" if isinstance(cell, str) else ">" for cell in rows[0].values())
        console.print_table([list(rows[0]), *(list(row.values()) for row in rows)], alignment)
    else:
        console.complain(f"there is no candidate for {args.word}")
    return 0


def _columns(explanation: Explanation) -> dict[str, object]:
    scores = {str(method): round(score.f_score, 2) for method, score in explanation.methods.items()}
    return {**scores, "frequency": explanation.frequency, "rules": explanation.route}
