from hexapla.config.segmentations import Segmentation
from hexapla.direction import Direction
from hexapla.segment.learn import learn_segmenter
from hexapla.train.encoding import (
    SPECIAL_PIECES,
    Pieces,
    Vocabularies,
    build_vocabularies,
    segment_examples,
)
from hexapla.train.job import Example

EXAMPLES = [Example(Direction("swh", "eng"), "moja mbili moja", "one two one")]


def encode(scheme="tok", *, tagged=False, tied=True, parent=None):
    texts = {"swh": [EXAMPLES[0].source], "eng": [EXAMPLES[0].target]}
    segmenter = learn_segmenter(Segmentation(scheme=scheme), {}, texts, {})
    pairs = segment_examples(EXAMPLES, segmenter, tagged)
    options = {"tagged": tagged, "tied": tied, "parent": parent}
    return pairs, build_vocabularies(EXAMPLES, pairs, segmenter, **options), segmenter


def test_untied_vocabularies_keep_the_languages_apart():
    _, (source, target), _ = encode(tied=False)
    assert list(source) == [*SPECIAL_PIECES, "moja", "mbili"]
    assert list(target) == [*SPECIAL_PIECES, "one", "two"]


def test_a_tagged_model_knows_the_tag_of_each_language():
    pairs, (source, target), _ = encode(tagged=True)
    assert pairs == [Pieces(["<2eng>", "moja", "mbili", "moja"], ["one", "two", "one"])]
    assert source == target
    assert {"<2eng>", "<2swh>"} <= set(source)


def test_pieces_that_only_dropout_makes_are_numbered_too():
    pairs, vocabularies, segmenter = encode("bpe-5")
    assert segmenter.inventory("eng") - {*pairs[0].source, *pairs[0].target}
    assert segmenter.inventory("eng") <= set(vocabularies.target)


def test_a_parents_pieces_keep_their_numbers(tmp_path):
    known = {piece: number for number, piece in enumerate([*SPECIAL_PIECES, "tatu", "two"])}
    Vocabularies(known, known).write(tmp_path)
    _, vocabularies, _ = encode(parent=Vocabularies.read(tmp_path))
    assert vocabularies.target == known | {"moja": 6, "one": 7, "mbili": 8}
