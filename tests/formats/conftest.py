import pytest

from vard.formats import Format, MarkupSettings, read_bytes, read_labelled, restore, write
from vard.profile.profile import Profile
from vard.text.decisions import Decision

SETTINGS = Profile.new().settings
ENGLISH = SETTINGS.words


class Desk:
    """The readers and writers, on strings and with the default settings."""

    def tei(self, body, prologue=""):
        header = "<teiHeader><title>A Booke</title></teiHeader>"
        return f'{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text>{body}</text></TEI>'

    def read(self, text, name="a.xml", as_tagged_text=False, **settings):
        data = text if isinstance(text, bytes) else text.encode()
        settings.setdefault("languages", SETTINGS.markup.languages)
        return read_bytes(data, name, ENGLISH, MarkupSettings(**settings), as_tagged_text=as_tagged_text)

    def read_tei(self, body, **settings):
        return self.read(self.tei(body), **settings)

    def write(self, document, format="vard", **settings):
        return write(document, Format(format), MarkupSettings(**settings)).decode()

    def restore(self, text, name="a.xml", **settings):
        return restore(text.encode(), name, MarkupSettings(**settings)).decode()

    def decide(self, document, original, modern, **more):
        start = document.text.index(original)
        document.decisions[start] = Decision(start, start + len(original), modern, **more)
        return document

    def words(self, document):
        return [document.words.form(index) for index in range(len(document.words))]

    def protected(self, document):
        return [word for word, kept in zip(self.words(document), document.words.protected, strict=True) if kept]

    def pairs(self, document):
        return [(document.original(change), change.modern) for change in document.changes()]

    def stretches(self, document, spans):
        return [document.text[span.start : span.end] for span in spans]


@pytest.fixture(scope="session")
def desk():
    return Desk()


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save


@pytest.fixture
def labelled(saved):
    return lambda name, text: read_labelled(saved(name, text), ENGLISH, MarkupSettings())
