from vard import Normaliser


def test_a_blank_profile_finds_its_candidates_in_a_word_list(tmp_path):
    stems = [first + second for first in "bdfgk" for second in ("al", "em", "ir", "on", "ut")]
    (tmp_path / "a.tsv").write_text("".join(f"{stem}ye\t{stem}ie\n" for stem in stems), encoding="utf-8")
    (tmp_path / "words.txt").write_text("zupfie\nwandie\n", encoding="utf-8")
    normaliser = Normaliser.blank()
    normaliser.train(tmp_path / "a.tsv", words=tmp_path / "words.txt")
    assert normaliser.pipeline.profile.model.vocabulary.accepts("zupfie")
    assert normaliser.suggest("zupfye")[0].modern == "zupfie"
