import pytest

from vard.profile.profile import Profile
from vard.text.decisions import Kind, kind_of
from vard.text.spelling import fold, written_like


@pytest.mark.parametrize(
    ("form", "key"),
    [
        ("Bleſſing’s", "blessing's"),
        ("co\u0304maunde", "cōmaunde"),
        ("ﬁrﬆ", "first"),
        ("yᵉ", "y^e"),
        ("y=e=", "y^e"),
        ("Ma^tie^", "ma^tie"),
        ("w[i]th", "with"),
        ("spe\u00adci-\n ally", "specially"),
        ("my\n selfe", "my selfe"),
    ],
)
def test_fold(form, key):
    assert fold(form) == key


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("Vice-Admyrall", "Vice-Admiral"),
        ("VVhen", "When"),
        ("HAue", "Have"),
        ("HAVE", "HAVE"),
        ("Shalbe", "Shall be"),
        ("My Selfe", "Myself"),
        ("Tis", "'Tis"),
        ("MacDonalde", "MacDonald"),
        ("kynge’s", "king’s"),
        ("I", "Ay"),
    ],
)
def test_case_follows_the_original(form, expected):
    assert written_like(form, fold(expected)) == expected


@pytest.mark.parametrize(
    ("original", "modern", "kind"),
    [
        ("haue", "have", Kind.SPELLING),
        ("my selfe", "myself", Kind.JOIN),
        ("shalbe", "shall be", Kind.SPLIT),
        ("lou'd", "loved", Kind.APOSTROPHE),
        ("kings", "king's", Kind.APOSTROPHE),
        ("thē", "them", Kind.ABBREVIATION),
        ("wch", "which", Kind.ABBREVIATION),
        ("ye", "the", Kind.ABBREVIATION),
    ],
)
def test_kinds(original, modern, kind):
    assert kind_of(original, modern, Profile.new().settings.language) == kind
