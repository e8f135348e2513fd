import re
import shutil

import pytest

from hexapla.augment.placeholder_pairs import with_placeholders
from hexapla.decode.translator import Translator
from hexapla.direction import Direction
from hexapla.files import write_rows
from hexapla.glossary.storage import write_glossaries
from hexapla.model.archive import write_archive
from hexapla.model.manifest import GLOSSARY
from hexapla.train.job import Machine
from hexapla.train.store import trained_model
from tests.support.glossaries import learnt, verses
from tests.support.tiny_model import toy_job

LINES = {
    "Moja Kelly tatu nne.": "One Kelly three four.",
    "Tano ndege sita saba.": "Five bird six seven.",
    "Nane tisa 1,989 kumi.": "Eight nine 1,989 ten.",
    "MOJA TATU NNE.": "One three four.",
    "": "",
}


@pytest.fixture(scope="module")
def model(tmp_path_factory, environments):
    folder, pairs = tmp_path_factory.mktemp("glossed"), verses(1500)
    lexicon, glossary = learnt(pairs)
    job = toy_job(folder, updates=450)
    write_rows(job.train, (("swh-eng", *p) for p in with_placeholders(pairs, lexicon, glossary, 1)))
    trained = trained_model(job, Machine(environments, 1, "cpu"), folder / "store")
    shutil.copytree(trained, folder / "model")
    write_glossaries(folder / "model" / GLOSSARY, {Direction("swh", "eng"): glossary})
    return folder / "model"


def test_new_names_numbers_and_dictionary_words_come_through_in_their_places(model):
    assert list(Translator(model).translate(list(LINES))) == list(LINES.values())


def test_no_number_of_a_long_list_is_lost(model):
    numbers = [str(number) for number in range(101, 131)]
    [text] = Translator(model).translate([f"Moja {', '.join(numbers)}."])
    assert sorted(re.findall(r"\d+", text)) == numbers


def test_an_export_keeps_the_glossary(model, tmp_path):
    write_archive(model, "", tmp_path / "model.hexapla")
    translator = Translator(tmp_path / "model.hexapla")
    assert list(translator.translate(list(LINES))) == list(LINES.values())
