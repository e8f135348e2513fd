"""Toy models, each trained once in a test run, and a project's results around one."""

import dataclasses
import shutil

import pytest

from hexapla.layout import grid
from hexapla.model.manifest import read_manifest, write_manifest
from tests.support import results
from tests.support.tiny_model import tiny_model

_TRAINED = {}


def _shared(name, **options):
    @pytest.fixture(scope="session", name=name)
    def fixture(tmp_path_factory, environments):
        if name not in _TRAINED:
            _TRAINED[name] = tiny_model(tmp_path_factory.mktemp(name), environments, **options)
        return _TRAINED[name]

    return fixture


word_model = _shared("word_model")
subword_model = _shared(
    "subword_model", scheme="bpe-40", layer_norm="after", tie_embeddings=False, updates=400
)
tagged_model = _shared("tagged_model", directions=("eng-swh", "swh-eng", "eng-ita"), updates=600)


def changed_copy(model, folder, **manifest):
    shutil.copytree(model, folder, dirs_exist_ok=True)
    write_manifest(folder, dataclasses.replace(read_manifest(folder), **manifest))
    return folder


def results_around(model, folder, **settings):
    """Stand-in results whose best condition by dev score holds `model`, and that condition."""
    experiments = [{"directions": ["swh-eng"], "seeds": [1, 2]}]
    project, layout = results.make_project(folder, experiments, **settings)
    results.write_corpora(project, layout, train=30, dev=5, test=5)
    other, best = grid(project)
    results.finish(project, layout, other, {"dev": 0.8, "test": 0})
    results.finish(project, layout, best, {"dev": 0.1, "test": 0.5})
    changed_copy(model, layout.model(best))
    return layout, best
