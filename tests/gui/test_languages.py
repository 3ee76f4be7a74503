from pathlib import Path

from PySide6.QtWidgets import QPushButton

FRENCH = (
    "Ie vous enuoye les liures que vous m'auez demandez, & ie vous prie de me faire sçauoir si vous les auez receus. "
    "Il n'y a rien de nouueau dans la ville, sinon que le Roy doit partir dans peu de iours pour aller à l'armée."
)


def test_a_french_text_is_left_to_the_user_and_its_profile_is_offered(newcomer):
    user = newcomer.start(profile=Path("french-17c"))
    assert user.session.profile.base == "french-17c"
    user.home.personal_profile.rename(user.folder / "small")
    user.menu("Profile", "Language", "Early Modern English")
    user.open(FRENCH)
    assert "does not seem to be in English" in user.message
    user.press("F9")
    assert user.modern == FRENCH

    user.click_word(2)
    user.type("envoie")
    user.press("Return")
    assert user.modern == FRENCH.replace("enuoye", "envoie")

    user.press("F9")
    user.click(next(one for one in user.window.banner.findChildren(QPushButton) if one.text() == "Use French 17c"))
    user.settle()
    user.press("F9")
    assert user.modern.startswith("Je vous envoie les livres que vous m'avez")
