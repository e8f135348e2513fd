from collections import Counter

import pytest

from hexapla.augment.mixing import write_training_text
from hexapla.augment.monolingual import plain_text, write_sample
from hexapla.augment.supplies import Demands, check_supplies
from hexapla.config.load import load_project
from hexapla.corpus.dry_build import build_data
from hexapla.corpus.leaks import LeakGuard
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.files import read_json, read_lines, read_rows, write_lines, write_rows
from hexapla.jobs.segmenting import write_segmenter
from hexapla.layout import DEV, TEST, TRAIN, Condition, Layout, Segmenting
from hexapla.segment.segmenter import Segmenter
from hexapla.text import match_key
from hexapla.trainings import back_translations, training_of, word_by_word_samples
from tests.support.projects import toy_project, write_config

SWH_ENG = Direction("swh", "eng")
LESSONS = [(f"Somo namba {n}.", f"Lesson number {n}.") for n in range(40)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixing")
    config = toy_project(folder, experiment={"directions": ["swh-eng", "ita-eng"]})
    write_rows(folder / "lessons.tsv", [("swh", "eng"), *LESSONS])
    write_rows(folder / "lezioni.tsv", [(f"Lezione {n}.", f"Class {n}.") for n in range(30)])
    write_rows(folder / "phrases.tsv", [("Habari gani?", "How are you?")])
    write_lines(folder / "forms.txt", [f"{stem}zxq" for stem in "abcdefghijklmnopqrstuvwxyz"])
    lessons = {"kind": "parallel", "languages": ["swh", "eng"], "train_only": True}
    config["sources"] |= {
        "lessons": lessons | {"path": "lessons.tsv", "weight": 3},
        "lezioni": lessons | {"path": "lezioni.tsv", "languages": ["ita", "eng"]},
        "phrases": config["sources"]["words"] | {"path": "phrases.tsv", "format": "examples"},
        "forms": {"kind": "wordlist", "language": "swh", "path": "forms.txt"},
    }
    config["segmentations"] = {"biased": {"base": "bpe-500", "bias": ["forms"]}}
    config["data"] = {
        "half": {"fraction": 0.5},
        "quarter": {"fraction": 0.25},
        "old": {"books": ["OT"], "sources": ["biblia", "bible"]},
        "new": {"books": ["GAL", "EPH", "JAS"]},
        "bible": {"sources": ["biblia", "bible"]},
        "balanced": {"directions": ["swh-eng", "ita-eng"], "temperature": 1000},
    }
    write_config(folder, config)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        project, layout = load_project(folder / "config.yaml"), Layout(folder / "results")
        build_data(project, layout, lambda _: None)
    return project, layout


def training(built, data):
    return training_of(built[0], Condition(SWH_ENG, "tok", data, "tiny", 1))


def mixed(built, data):
    project, layout = built
    for sample in word_by_word_samples(project, training(built, data)):
        write_sample(project, layout, sample)
    write_training_text(project, layout, training(built, data))
    return Counter(map(tuple, read_rows(layout.training_text(training(built, data), TRAIN))))


def test_a_weight_repeats_its_source_alone(built):
    lessons = mixed(built, "base") - mixed(built, "bible")
    assert lessons == {("swh-eng", *pair): 3 for pair in LESSONS}


def test_fractions_are_nested(built):
    quarter, half, whole = (set(mixed(built, data)) for data in ("quarter", "half", "base"))
    assert quarter < half < whole
    assert len(half) == pytest.approx(len(whole) / 2, rel=0.15)


def test_books_choose_verses_and_leave_other_parallel_text(built):
    old, new = mixed(built, "old"), mixed(built, "new")
    assert old and old + new == mixed(built, "base")


def test_only_pairs_with_a_made_up_source_are_marked_synthetic(built):
    marked = {row for row in mixed(built, "w2w+wbw-1x") if row[3:] == ("synthetic",)}
    assert marked == set(mixed(built, "wbw-1x") - mixed(built, "base"))


def test_word_by_word_induces_a_lexicon_where_there_is_no_dictionary(built):
    project, layout = built
    sources = {name: s for name, s in project.sources.items() if s.kind != "dictionary"}
    alone = project.model_copy(update={"sources": sources}), layout
    assert mixed(alone, "wbw-1x") == mixed(built, "wbw-1x")


def test_auto_takes_what_text_there_is_and_needs_none(built):
    project, layout = built
    size = mixed(built, "base").total()
    assert mixed(built, "auto").total() == size + round(size / 2)
    sources = {name: s for name, s in project.sources.items() if s.kind in ("bible", "parallel")}
    assert mixed((project.model_copy(update={"sources": sources}), layout), "auto").total() == size


def test_held_out_text_gives_the_glossary_no_word(built):
    project, layout = built
    guard = LeakGuard.of(["Ruth gleaned barley."])
    write_lines(layout.extracted("leaky"), ["Ruth gleaned barley.", "Boaz slept."])
    leaky = project.model_copy(update={"sources": {"leaky": project.sources["news"]}})
    assert plain_text(leaky, layout, "eng", guard) == ["Boaz slept."]


def test_a_high_temperature_evens_out_the_directions(built):
    sizes = Counter(direction for direction, *_ in mixed(built, "balanced").elements())
    assert sizes["ita-eng"] == pytest.approx(sizes["swh-eng"], rel=0.05)


def test_mixes_combine(built):
    added = mixed(built, "dict+w2w") - mixed(built, "base")
    assert len(added) == 11
    assert {("swh-eng", "Habari gani?", "How are you?"), ("swh-eng", "moja", "one")} < set(added)


def test_samples_are_nested_multiples_of_the_training_set(built):
    _, layout = built
    base, one, two = (mixed(built, data) for data in ("base", "wbw-1x", "wbw-2x"))
    size = len(list(read_lines(layout.sentences(SWH_ENG, TRAIN, "eng"))))
    assert base < one < two
    assert [(one - base).total(), (two - base).total()] == [size, 2 * size]
    assert read_json(layout.training_notes(training(built, "wbw-1x")))["parts"][1] == {
        "direction": "swh-eng",
        "part": "word-by-word",
        "pairs": size,
        "unknown_rate": 0,
    }


def test_no_held_out_sentence_enters_a_mix(built):
    _, layout = built
    files = [layout.sentences(SWH_ENG, name, side) for name in (DEV, TEST) for side in SWH_ENG]
    held_out = {match_key(line) for file in files for line in read_lines(file)}
    assert held_out & set(map(match_key, read_lines(layout.extracted("news"))))
    used = {match_key(text) for row in mixed(built, "auto+dict+w2w+wbw-2x") for text in row[1:3]}
    assert not used & held_out


def test_a_back_translation_that_quotes_a_test_sentence_is_dropped_and_noted(built, monkeypatch):
    project, layout = built
    (shard,) = back_translations(project, training(built, "bt-1x"))
    write_sample(project, layout, shard.sample)
    lines = list(read_lines(layout.sample(shard.sample)))
    tested = max(read_lines(layout.sentences(SWH_ENG, TEST, "swh")), key=len)
    monkeypatch.setattr("hexapla.corpus.leaks.SHORTEST_QUOTATION", 15)  # The toy's lines are short.
    others = ["Sawa."] * (len(lines) - 2)
    write_lines(layout.back_translation(shard), [f"Na {tested.upper()}", "", *others])
    assert (mixed(built, "bt-1x") - mixed(built, "base")).total() == len(lines) - 2
    notes = read_json(layout.training_notes(training(built, "bt-1x")))["notes"]
    assert [note["place"] for note in notes[-2:]] == [f"back-translation, line {n}" for n in (1, 2)]


def test_asking_for_more_text_than_there_is_says_how_much_there_is(built):
    project, layout = built
    with pytest.raises(HexaplaError, match=r"7x the swh-eng training set .* enough for \dx"):
        check_supplies(project, layout, Demands.of(project, [training(built, "bt-7x")]))


def test_asking_for_examples_of_a_dictionary_with_none_is_an_error(built):
    project, layout = built
    sources = {name: source for name, source in project.sources.items() if name != "phrases"}
    project = project.model_copy(update={"sources": sources})
    with pytest.raises(HexaplaError, match=r"dictionaries \(words\) have none"):
        check_supplies(project, layout, Demands.of(project, [training(built, "dict")]))


def test_a_word_list_shapes_the_subwords(built):
    project, layout = built
    pieces = {}
    for name in ("bpe-500", "biased"):
        segmenting = Segmenting(SWH_ENG.pair, "base", name)
        write_segmenter(project, layout, segmenting)
        pieces[name] = Segmenter.load(layout.segmenter(segmenting)).segment("azxq", "swh")
    assert pieces == {"bpe-500": ["a@@", "z@@", "x@@", "q"], "biased": ["a@@", "zxq"]}
