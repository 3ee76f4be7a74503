def test_a_convention_is_switched_off_by_its_box(user):
    session = user.window.session
    page = user.window.profile.sections.turn_to("Conventions")
    page.boxes["round_brackets"].click()
    conventions = session.settings.words.conventions
    assert (conventions.round_brackets, conventions.insertions) == (False, True)
    user.settle()
    assert not page.boxes["round_brackets"].isChecked()
