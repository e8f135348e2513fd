import pytest
from sacrebleu import BLEU, CHRF

from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.evaluate.scores import best_condition, current_scores, read_scores, score_condition
from hexapla.files import read_lines, write_lines
from hexapla.layout import grid
from tests.support.results import finish, make_project, write_corpora

TWO = [{"directions": ["swh-eng"], "segmentations": ["tok", "syl"]}]


def project_in(folder, experiments=TWO, **settings):
    project, layout = make_project(folder, experiments, **settings)
    write_corpora(project, layout, train=200, dev=20, test=40)
    return project, layout, *grid(project)


def test_each_set_has_sacrebleus_scores(tmp_path):
    project, layout, condition, _ = project_in(tmp_path, split={"test": ["MRK"]})
    finish(project, layout, condition, 0.3)
    scores = read_scores(layout.scores(condition))
    roles = {name: found["role"] for name, found in scores["sets"].items()}
    assert roles == {"dev": "dev", "test": "test", "test-books": "test"}
    for name, found in scores["sets"].items():
        lines = list(read_lines(layout.translation(condition, name)))
        references = [list(read_lines(layout.sentences(condition.direction, name, "eng")))]
        assert found["chrf"] == pytest.approx(CHRF().corpus_score(lines, references).score)
        assert found["bleu"] == pytest.approx(BLEU().corpus_score(lines, references).score)
        assert "off_target" not in found
    assert not scores["zero_shot"]


def test_a_translation_with_a_line_missing_is_refused(tmp_path):
    project, layout, condition, _ = project_in(tmp_path)
    with pytest.raises(HexaplaError, match=r"dev\.txt: has 19 lines, but its set has 20"):
        finish(project, layout, condition, 0, translate=lambda name: ["a"] * 19)
    assert not layout.scores(condition).exists()


def test_a_zero_shot_direction_has_its_wrong_language_rate_and_its_pivot(tmp_path):
    experiments = [{"directions": ["ita-swh", "ita-eng", "eng-swh"], "data": ["all"]}]
    project, layout, condition, *_ = project_in(
        tmp_path, experiments, data={"all": {"directions": ["ita-eng", "eng-swh"]}}
    )

    def lines(name, language):
        return list(read_lines(layout.sentences(condition.direction, name, language)))

    write_lines(layout.translation(condition, "test", pivoted=True), lines("test", "swh"))
    finish(
        project,
        layout,
        condition,
        0,
        translate=lambda s: lines(s, "ita")[:10] + lines(s, "swh")[10:],
    )
    scores = read_scores(layout.scores(condition))
    test = scores["sets"]["test"]
    assert scores["zero_shot"]
    assert (test["off_target"], test["references_off_target"]) == (0.25, 0)
    assert (test["pivoted"]["chrf"], test["pivoted"]["off_target"]) == (100, 0)
    assert "pivoted" not in scores["sets"]["dev"]


@pytest.mark.parametrize(("choose_by", "winner"), [("dev", "tok"), ("dev-books", "syl")])
def test_the_best_is_chosen_on_the_named_dev_set_and_never_on_test(tmp_path, choose_by, winner):
    experiments = [{"directions": ["swh-eng"], "segmentations": ["char", "tok", "syl"]}]
    project, layout, char, tok, syl = project_in(
        tmp_path, experiments, split={"dev": ["RUT"]}, choose_by=choose_by
    )
    finish(project, layout, char, {"dev": 0.5, "dev-books": 0.5, "test": 0})
    finish(project, layout, tok, {"dev": 0.2, "dev-books": 0.5, "test": 0.9})
    finish(project, layout, syl, {"dev": 0.5, "dev-books": 0.2, "test": 0.9})
    assert best_condition(layout).segmentation == winner


def test_nothing_is_chosen_where_there_is_only_a_test_set(tmp_path):
    sources = {
        "swh": {"kind": "parallel", "languages": ["swh", "eng"], "path": ".", "train_only": True},
        "flores": {"kind": "testset", "languages": ["swh", "eng"], "path": "."},
    }
    project, layout, tok, syl = project_in(tmp_path, sources=sources)
    finish(project, layout, tok, 0.5)
    assert best_condition(layout) == tok
    finish(project, layout, syl, 0.1)
    with pytest.raises(HexaplaError, match="no dev set"):
        best_condition(layout)


def test_a_direction_must_be_named_where_there_are_several(tmp_path):
    project, layout, forward, _ = project_in(tmp_path, [{"directions": ["swh-eng", "eng-swh"]}])
    finish(project, layout, forward, 0.5)
    assert best_condition(layout, Direction("swh", "eng")) == forward
    for direction, message in [
        (None, "Name one: eng-swh, swh-eng"),
        (Direction("eng", "swh"), "no scored condition"),
        (Direction("swa", "eng"), "Did you mean 'swh-eng'"),
    ]:
        with pytest.raises(HexaplaError, match=message):
            best_condition(layout, direction)


def test_scores_of_other_text_are_not_current(tmp_path):
    project, layout, condition, _ = project_in(tmp_path)
    finish(project, layout, condition, 0.3)
    for path in (
        layout.sentences(condition.direction, "test", "eng"),
        layout.translation(condition, "test"),
    ):
        assert current_scores(project, layout, condition)
        write_lines(path, reversed(list(read_lines(path))))
        assert current_scores(project, layout, condition) is None
        score_condition(project, layout, condition)


@pytest.mark.parametrize(
    ("content", "remedy"),
    [('{"format": 2}', "Upgrade"), ('{"format": 1', "Delete it"), ("[]", "Delete it")],
)
def test_scores_that_cannot_be_read_are_refused(tmp_path, content, remedy):
    (tmp_path / "scores.json").write_text(content)
    with pytest.raises(HexaplaError, match=rf"scores\.json: .*{remedy}"):
        read_scores(tmp_path / "scores.json")


@pytest.mark.parametrize("less", [{"books": ["NT"]}, {"fraction": 0.3}])
def test_a_word_is_unseen_if_the_mix_leaves_out_its_verses(tmp_path, less):
    experiments = [{"directions": ["swh-eng"], "data": ["base", "less"]}]
    project, layout, *conditions = project_in(tmp_path, experiments, data={"less": less})
    for condition in conditions:
        finish(project, layout, condition, 0.3)
    whole, part = (read_scores(layout.scores(each))["sets"]["dev"]["words"] for each in conditions)
    assert part["unseen"]["wanted"] > whole["unseen"]["wanted"]
