import subprocess
import sys

from machine.scripture import ALL_BOOK_IDS, is_canonical

from hexapla.config.book_codes import BOOK_CODES, SCRIPTURE


def test_the_codes_are_those_of_sil_machine():
    assert list(BOOK_CODES) == ALL_BOOK_IDS
    assert set(filter(is_canonical, ALL_BOOK_IDS)) == SCRIPTURE


def test_the_data_jobs_start_without_the_slow_imports():
    script = """
import sys, hexapla.corpus.dry_build
hexapla.config.split.Split(test=["MRK"])
print({"machine.scripture", "iso639"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
