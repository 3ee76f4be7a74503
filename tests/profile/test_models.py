"""A profile's model is derived from its lessons, so nothing that happens to the file loses any teaching."""

import gc
import io
import multiprocessing
import pickle
import shutil
import weakref
from dataclasses import replace

import numpy as np
import pytest

from vard import Normaliser, VardError
from vard.cli import main
from vard.engine.context.model import VERSION
from vard.numerics import packing
from vard.profile import models
from vard.profile.profile import Profile

WORDS = [first + vowel + last for first in ("k", "sk", "tr", "m") for vowel in "aiou" for last in ("k", "nt", "m")]


def pairs(folder, name, words):
    (path := folder / name).write_text("".join(f"{word.replace('k', 'ch')}\t{word}\n" for word in words))
    return path


@pytest.fixture(autouse=True)
def nothing_remembered(tmp_path, monkeypatch):
    def forget():
        models._recent.clear()
        shutil.rmtree(tmp_path / "cache", ignore_errors=True)

    monkeypatch.setenv("VARD_CACHE", str(tmp_path / "cache"))
    forget()
    return forget


@pytest.fixture
def blank(tmp_path):
    normaliser = Normaliser.blank()
    normaliser.train(pairs(tmp_path, "pairs.tsv", WORDS))
    normaliser.save(tmp_path / "blank")
    return tmp_path / "blank"


def test_a_profile_on_a_base_holds_only_its_lessons_and_needs_no_cache(tmp_path, nothing_remembered, monkeypatch):
    (tmp_path / "words.txt").write_text("sarplier\n")
    assert (
        main(
            ["train", str(tmp_path / "mine"), "--base", "early-modern-english", "--words", str(tmp_path / "words.txt")]
        )
        == 0
    )
    assert sum(path.stat().st_size for path in (tmp_path / "mine").rglob("*") if path.is_file()) < 10_000
    (cached,) = (tmp_path / "cache/models").glob("*.npz")
    cached.write_bytes(cached.read_bytes()[:1000])
    models._recent.clear()
    assert Profile.load(tmp_path / "mine").model.vocabulary.accepts("sarplier")
    nothing_remembered()
    monkeypatch.setenv("VARD_CACHE", str(tmp_path / "words.txt"))  # under which no folder can be made
    assert Profile.load(tmp_path / "mine").model.vocabulary.accepts("sarplier")


def test_another_base_gives_another_model(tmp_path):
    recipe = models.Recipe(tmp_path / "base.npz", Profile.new().settings.language, ("lesson",))
    keys = set()
    for weights in ([1], [2]):
        np.savez(recipe.base, weights)
        keys.add(recipe.key)
    assert len(keys) == 2


def test_a_bundled_profile_is_opened_by_name():
    assert Normaliser.load("early-modern-english").normalise("I haue").text == "I have"
    with pytest.raises(VardError, match="the bundled ones are early-modern-english"):
        Normaliser.load("early-english")


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:5000])])
def test_a_missing_or_damaged_model_is_fitted_again_unasked(blank, nothing_remembered, harm):
    whole = (blank / "model.npz").read_bytes()
    harm(blank / "model.npz")
    nothing_remembered()
    assert Normaliser.load(blank).normalise("schuch").text == "skuk"
    assert (blank / "model.npz").read_bytes() == whole


def test_no_array_of_a_model_is_trusted(blank, tmp_path):
    """Each is in turn cut short, and filled with indices that are far out of range."""
    model, path = Profile.load(blank).model, tmp_path / "harmed.npz"
    arrays = dict(np.load(io.BytesIO(packing.pack(model, VERSION, small=False))))
    indices = (
        "first_arcs",
        "targets",
        "shorter",
        "first_children",
        "firsts",
        "neighbours.words",
        "neighbours.spellings",
    )
    harms = [(name, array[:-1]) for name, array in arrays.items() if array.ndim and len(array) > 1]
    harms = [harm for harm in harms if not harm[0].endswith("backward.units")]  # which are as sound with one fewer
    harms += [
        (name, array + far) for name, array in arrays.items() if name.endswith(indices) for far in (2**30, -(2**30))
    ]
    harms += [(name, array * np.nan) for name, array in arrays.items() if array.dtype.kind == "f" and array.size]
    assert len(harms) > 80
    for name, harmed in harms:
        with pytest.raises((packing.ModelError, ValueError)):
            packing._restore("model", type(model), arrays | {name: harmed})
            pytest.fail(f"{name} was accepted")
    renamed = replace(model.word_network, features=["other", *model.word_network.features[1:]])
    path.write_bytes(packing.pack(replace(model, word_network=renamed), VERSION, small=False))
    with pytest.raises(packing.ModelError, match="other features"):
        models.load(path)


def test_two_programs_that_train_one_profile_both_reach_its_model(blank, tmp_path, nothing_remembered):
    one, other = Normaliser.load(blank), Normaliser.load(blank)
    one.train(pairs(tmp_path, "one.tsv", ["kestrel"]))
    other.train(pairs(tmp_path, "other.tsv", ["kingfisher"]))
    one.save()
    other.save()
    assert all(map(other.pipeline.profile.model.vocabulary.accepts, ["kestrel", "kingfisher"]))
    nothing_remembered()
    assert all(map(Profile.load(blank).model.vocabulary.accepts, ["kestrel", "kingfisher"]))


@pytest.mark.parametrize("ranker", ["context", "fscore"])
def test_a_normaliser_is_freed_without_the_collector(ranker):
    gc.disable()
    try:
        normaliser = Normaliser.load(ranker=ranker)
        normaliser.normalise("I haue my selfe")
        pipeline = normaliser.pipeline
        parts = [weakref.ref(part) for part in (pipeline.profile, pipeline.knowledge, pipeline.ranker)]
        assert pipeline.profile.model is Normaliser.load().pipeline.profile.model
        del normaliser, pipeline
        assert [part() for part in parts] == [None] * 3
    finally:
        gc.enable()


def test_a_used_normaliser_and_its_results_pass_between_processes(tmp_path):
    normaliser = Normaliser.load(threshold=40)
    (tmp_path / "pairs.tsv").write_text("chamlet\tcamlet\n")
    normaliser.train(tmp_path / "pairs.tsv")
    here = normaliser.normalise("I haue chamlet")
    assert len(pickle.dumps(here)) < 50_000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        (there,) = pool.map(normaliser.normalise, ["I haue chamlet"])
    assert (there.text, there.changes, there.to_xml()) == ("I have camlet", here.changes, here.to_xml())
