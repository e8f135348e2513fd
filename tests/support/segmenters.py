"""Segmenters learnt from a few sentences."""

from hexapla.config.languages import Language
from hexapla.config.segmentations import Segmentation
from hexapla.segment.learn import learn_segmenter

SCHEMES = ("tok", "char", "bpe-60", "syl")

TEXTS = {
    "swh": [
        "Watoto wanasoma vitabu vyao shuleni, na mwalimu anawasikiliza.",
        "Mkulima alisema, “Ng’ombe wangu wanakula nyasi mlimani.”",
        "Tutasoma, tutaandika na tutaimba pamoja kesho asubuhi!",
        "Wakulima walilima mashamba yao, na watoto walicheza.",
    ],
    "eng": [
        "The children are reading their books, and the teacher is listening.",
        "The farmer said, “My cows are eating the grass on the hill.”",
        "We’ll read, write and sing together tomorrow morning!",
        "The farmers worked their fields, and the children played.",
    ],
}


def learnt(scheme, texts=TEXTS, words=None, own=None, **languages):
    """`own` gives languages a scheme of their own; keywords are their settings."""
    settings = {code: Language.model_validate(value) for code, value in languages.items()}
    segmentation = Segmentation(scheme=scheme, languages=own or {})
    return learn_segmenter(segmentation, settings, texts, words or {})


def shown(segmenter, text, language):
    return " ".join(segmenter.segment(text, language))
