"""What the build, the installers and their checks must agree on."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OLDEST_MACOS = "13.0"
LARGEST_DOWNLOAD = 150_000_000  # bytes
ENDINGS = ["txt", "xml", "tei", "docx", "odt", "rtf", "csv", "tsv", "xlsx"]  # vard is offered under "Open with"
