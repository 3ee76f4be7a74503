import pytest

from vard.formats import MarkupSettings, read
from vard.text.tokeniser import WordSettings

ALTO = '<alto><Page><TextBlock><TextLine><String CONTENT="haue"/></TextLine></TextBlock></Page></alto>'


@pytest.mark.parametrize(("name", "source"), [("a.xml", ALTO), ("a.html", "<!DOCTYPE html><p>haue<br>")])
def test_a_page_is_decided_and_saved_beside_its_source(user, name, source):
    path = user.file(source, name)
    user.open(source, name)
    user.will_choose()
    user.press("Return", "Ctrl+S")
    assert read(user.suggested, WordSettings(), MarkupSettings()).modern_text() == "have"
    assert path.read_text() == source
