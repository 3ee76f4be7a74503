"""The notice and the licence texts that go inside a bundled profile."""

from pathlib import Path

from recipes.sources import Clones, Files, Source

NOTICE_FILE = "NOTICE.md"
LICENCE_PATTERN = "LICENCE-*.txt"
KEPT_LICENCES = Path(__file__).with_name("licences")  # of the sources that have theirs in no text file


def licence_name(name: str, source: Source) -> str:
    """The file that holds the source's licence in a profile, or nothing if it requires none."""
    has_text = source.licence_file or (KEPT_LICENCES / f"{name}.txt").exists()
    return LICENCE_PATTERN.replace("*", name) if has_text else ""


def notice(preface: str, sources: dict[str, Source]) -> str:
    def row(name: str, source: Source) -> str:
        terms = source.licence + (f"; see `{file}`" if (file := licence_name(name, source)) else "")
        title = f"[{source.title}]({source.repository}/tree/{source.commit})"
        return f"| {title} | {'. '.join(filter(None, (source.credit, source.note)))} | {terms} |\n"

    return f"{preface}\n| Source | Credit | Terms |\n|---|---|---|\n" + "".join(map(row, sources, sources.values()))


def notice_files(preface: str, sources: dict[str, Source], clones: Clones) -> Files:
    files = {NOTICE_FILE: notice(preface, sources).encode()}
    for name, source in sources.items():
        if source.licence_file:
            files[licence_name(name, source)] = clones.read(source, source.licence_file)[source.licence_file]
        elif file := licence_name(name, source):
            files[file] = (KEPT_LICENCES / f"{name}.txt").read_bytes()
    return files
