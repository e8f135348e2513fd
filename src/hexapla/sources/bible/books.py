"""The names by which files call the books of the Bible."""

import re
from functools import cache

from hexapla.config.book_codes import SCRIPTURE
from hexapla.sources.bible.verses import BOOKS

PROTESTANT_BOOKS = BOOKS[:66]

# A USFM code, its English name, then OSIS's name and other usual ones.
_NAMES = """
GEN Genesis|Gn; EXO Exodus|Ex; LEV Leviticus|Lv; NUM Numbers|Nm; DEU Deuteronomy|Dt; JOS Joshua;
JDG Judges|Judg; RUT Ruth; 1SA 1 Samuel; 2SA 2 Samuel; 1KI 1 Kings|1Kgs; 2KI 2 Kings|2Kgs;
1CH 1 Chronicles; 2CH 2 Chronicles; EZR Ezra; NEH Nehemiah; EST Esther|Esth; JOB Job;
PSA Psalms|Ps|Psalm; PRO Proverbs; ECC Ecclesiastes|Eccl|Qoheleth;
SNG Song of Songs|Song|Son|Song of Solomon|Canticles; ISA Isaiah; JER Jeremiah; LAM Lamentations;
EZK Ezekiel; DAN Daniel; HOS Hosea; JOL Joel; AMO Amos; OBA Obadiah; JON Jonah; MIC Micah;
NAM Nahum; HAB Habakkuk; ZEP Zephaniah; HAG Haggai; ZEC Zechariah; MAL Malachi; MAT Matthew|Mt;
MRK Mark|Mk; LUK Luke|Lk; JHN John|Jn; ACT Acts|Acts of the Apostles; ROM Romans;
1CO 1 Corinthians; 2CO 2 Corinthians; GAL Galatians; EPH Ephesians; PHP Philippians|Phil|Phi;
COL Colossians; 1TH 1 Thessalonians; 2TH 2 Thessalonians; 1TI 1 Timothy; 2TI 2 Timothy; TIT Titus;
PHM Philemon|Phlm; HEB Hebrews; JAS James; 1PE 1 Peter; 2PE 2 Peter; 1JN 1 John; 2JN 2 John;
3JN 3 John; JUD Jude; REV Revelation|Revelation of John|Revelations|Apocalypse; TOB Tobit;
JDT Judith; ESG Greek Esther|EsthGr|AddEsth; WIS Wisdom of Solomon; SIR Sirach|Ecclesiasticus;
BAR Baruch; LJE Letter of Jeremiah|EpJer; S3Y Prayer of Azariah|PrAzar; SUS Susanna;
BEL Bel and the Dragon; 1MA 1 Maccabees; 2MA 2 Maccabees; 3MA 3 Maccabees; 4MA 4 Maccabees;
1ES 1 Esdras; 2ES 2 Esdras; MAN Prayer of Manasseh|PrMan; PS2 Psalm 151|AddPs; ODA Odes;
PSS Psalms of Solomon|PssSol; DAG Greek Daniel|DanGr|AddDan; LAO Laodiceans|EpLao
"""
_ORDINALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "first": "1", "second": "2", "third": "3"}


def _key(name: str) -> str:
    words = re.findall(r"\w+", name.lower()) or [""]
    return "".join([_ORDINALS.get(words[0], words[0]), *words[1:]]).replace("_", "")


_BOOK_BY_NAME = {
    _key(name): entry.split()[0]
    for entry in _NAMES.split(";")
    for name in entry.split(maxsplit=1)[1].split("|")
} | {book.lower(): book for book in BOOKS}


@cache
def book_named(name: str) -> str | None:
    """The USFM code for a code, an English name, or three or more letters that begin just one."""
    key = _key(name)
    if key in _BOOK_BY_NAME or len(key) < 3:
        return _BOOK_BY_NAME.get(key)
    books = {book for known, book in _BOOK_BY_NAME.items() if known.startswith(key)}
    return books.pop() if len(books) == 1 else None


def book_numbered(number: str) -> str | None:
    """The code for a number from 1 (Genesis) to 66 (Revelation)."""
    in_range = is_number(number) and 1 <= int(number) <= len(PROTESTANT_BOOKS)
    return PROTESTANT_BOOKS[int(number) - 1] if in_range else None


def is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def is_scripture(book: str) -> bool:
    """False for front matter, a glossary and the like."""
    return book in SCRIPTURE
