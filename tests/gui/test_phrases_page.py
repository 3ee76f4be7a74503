import pytest


@pytest.fixture
def page(user):
    user.window.panes.setCurrentWidget(user.window.analysis)
    page = user.window.analysis.sections.turn_to("Phrases")
    page.use([user.file("I haue loue, and. We haue loue, but. They have love, or.", "texts/a.txt").parent])
    return page


def test_a_phrase_leads_to_its_place_in_the_text(user, page):
    user.click(page.run)
    assert user.rows(page.phrases) == [["have love", "3", "1", "1.000", "haue loue (2); have love (1)"]]
    user.will_choose(user.folder / "phrases.csv")
    user.click(page.save)
    assert "have love,3,1" in (user.folder / "phrases.csv").read_text("utf-8")
    user.click_row(page.phrases, 0)
    assert [row[1] for row in user.rows(page.examples)] == ["haue loue", "haue loue", "have love"]
    user.click_row(page.examples, 0, double=True)
    assert user.word == "haue"
