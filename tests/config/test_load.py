import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexapla.config.load import load_project, save_project
from hexapla.errors import HexaplaError
from hexapla.layout import grid
from hexapla.plan.checks import checked_project

CONFIG = """\
name: demo
sources:
  okcv: {kind: bible, language: swh, path: bibles/swh}
  bsb:
    kind: bible
    language: eng
    path: bibles/eng
recipes:
  mine: {base: quick, epochs: 1}
experiments:
  - directions: [swh-eng]
    segmentations: [tok]
    data: [base]
    recipes: [mine]
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language in ("swh", "eng"):
        (tmp_path / "bibles" / language).mkdir(parents=True)

    def run(text, encoding="utf-8"):
        (tmp_path / "my.yaml").write_bytes(text.encode(encoding))
        return checked_project([(tmp_path / "my.yaml").relative_to(tmp_path)])

    return run


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("experiments:", "experimnets:", 10, "Did you mean 'experiments'?"),
        ("    language: eng", "    langauge: eng", 6, "sources.bsb.langauge: there is no such key"),
        ("    language: eng\n", "", 4, "sources.bsb: the key 'language' is missing"),
        ("    kind: bible", "    kind: bibel", 5, "Did you mean 'bible'?"),
        ("path: bibles/eng", "path: bible/eng", 7, "Did you mean 'bibles/eng'?"),
        ("[tok]", "[tko]", 12, "Did you mean 'tok'?"),
        ("[tok]", "tok", 12, "Write [tok]"),
        ("path: bibles/eng", "path: bibles/eng\n    remove: \\[a\\]", 8, r"Write ['\[a\]']"),
        ("path: bibles/eng", r'path: "C:\Users"', 7, "in single quotes"),
        ("name: demo", "name: !!int demo", 1, "a config has no tags"),
        ("[base]", "[w2w-rand]", 13, "Did you mean 'w2w-rnd'?"),
        ("[base]", "[w2w+w2w-rnd]", 13, "there is no data mix"),
        ("[mine]", "[quik]", 14, "Did you mean 'quick'?"),
        ("base: quick", "base: qick", 8, "Did you mean 'quick'?"),
        ("epochs: 1", "epoch: 1", 9, "Did you mean 'epochs'?"),
        ("epochs: 1", "epochs: -1", 9, "greater than 0"),
        ("epochs: 1", "engine: sokeye", 9, "Did you mean 'sockeye'?"),
        ("epochs: 1", "engine: sockeye", 9, "cannot train with {optimizer: muon"),
        ("epochs: 1", "parent: swh-eng/tok/base/mine/seed1", 9, "continues from itself"),
        ("epochs: 1", "parent: swh-eng/tok/base/quick/seed1", 11, "segmentations: [parent]"),
        ("[swh-eng]", "[swa-eng]", 11, "Did you mean 'swh'?"),
        ("[swh-eng]", "[swh_eng]", 11, "is not a direction"),
        ("[base]", "[w2w]", 11, "needs a source of kind dictionary"),
        ("[base]", "[bt-1x]", 11, "needs a source of kind text in eng"),
        ("name: demo", "name: ../demo", 1, "becomes a folder's name"),
        ("name: demo", "name: demo\nchoose_by: test", 2, "not one of the dev sets"),
        ("  bsb:", "  okcv:", 4, "'okcv' is given twice"),
        ("    kind: bible", "\tkind: bible", 5, "not valid YAML"),
    ],
)
def test_a_mistake_gets_one_message_with_its_line(check, right, wrong, line, message):
    with pytest.raises(HexaplaError) as raised:
        check(CONFIG.replace(right, wrong))
    assert str(raised.value).startswith(f"my.yaml, line {line}: ")
    assert message in str(raised.value)


def test_a_config_saved_on_windows_means_the_same(check):
    assert check(CONFIG.replace("\n", "\r\n"), "utf-8-sig") == check(CONFIG)


def test_another_encoding_is_named(check):
    with pytest.raises(HexaplaError, match="not UTF-8"):
        check(CONFIG, "utf-16")


def test_no_is_norwegian(check):
    project = check(CONFIG.replace("language: swh", "language: no").replace("swh-eng", "no-eng"))
    assert project.sources["okcv"].language == "no"


def test_a_condition_named_twice_runs_once(check):
    twice = CONFIG + "  - {directions: [eng-swh, swh-eng], segmentations: [tok], recipes: [mine]}\n"
    names = [str(condition) for condition in grid(check(twice))]
    assert names == ["swh-eng/tok/base/mine/seed1", "eng-swh/tok/base/mine/seed1"]


def test_an_entry_changes_its_base_and_may_take_its_name(check):
    entries = "  quick: {base: quick, width: 64}\n  mine:"
    recipe = check(CONFIG.replace("  mine:", entries)).recipe("mine")
    assert (recipe.width, recipe.epochs, recipe.optimizer) == (64, 1, "muon")


def test_aliases_cannot_swell_a_config(check):
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(HexaplaError, match="values at most"):
        check("\n".join(["k0: &k0 [x]", *levels]))


@settings(max_examples=60)
@given(
    credit=st.text(st.characters(codec="utf-8"))
    | st.sampled_from(["no", "08", "1e3", "null", "<<"]),
    rate=st.floats(1e-12, 10),
)
def test_a_resolved_config_reads_back_the_same(tmp_path_factory, credit, rate):
    path = tmp_path_factory.mktemp("config") / "config.yaml"
    path.write_text(CONFIG)
    project = load_project(path)
    project.sources["bsb"] = project.sources["bsb"].model_copy(update={"credit": credit})
    project.recipes["mine"] = project.recipes["mine"].model_copy(update={"learning_rate": rate})
    save_project(project, path)
    assert load_project(path) == project
