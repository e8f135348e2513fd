"""Follows the tutorial's own blocks in order, on a toy language."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import httpx
import yaml

from tests.support.drafts import outline
from tests.support.manual import blocks, code_spans
from tests.support.projects import ROOT, editing, write_bibles
from tests.support.server import serving
from tests.support.tiny_model import TINY, WORDS, toy_pairs

TUTORIAL = ROOT / "docs/tutorial.md"
LIFT_ENTRY = """<entry><lexical-unit><form lang="swh"><text>{}</text></form></lexical-unit>
<sense><gloss lang="en"><text>{}</text></gloss></sense></entry>"""


def write_users_files(folder):
    write_bibles(folder)
    for language, name in {"swh": "ABC", "eng": "english"}.items():
        project = (folder / "bibles" / language).rename(folder / name)
        settings = f"<LanguageIsoCode>{language}:::</LanguageIsoCode>"
        (project / "Settings.xml").write_text(f"<ScriptureText>{settings}</ScriptureText>")
    for book in ("RUT", "JON"):
        (folder / "ABC" / f"{book}.usfm").unlink()
    entries = "".join(map(LIFT_ENTRY.format, WORDS["swh"], WORDS["eng"]))
    (folder / "lexicon.lift").write_text(f"<lift>{entries}</lift>")
    (folder / "stories").mkdir()
    (folder / "stories/one.txt").write_text("\n\n".join(swh for swh, _ in toy_pairs(500)))


def run(script):
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PATH": path},
    )
    assert result.returncode == 0, f"{script}{result.stdout}{result.stderr}"
    return result.stdout


def served_translation(script):
    with serving(*shlex.split(script)[2:]) as address:
        request = {"q": "One two three.", "source": "en", "target": "sw"}
        return httpx.post(f"{address}translate", json=request, trust_env=False).json()


def languages_in(text):
    words = set(re.findall(r"\w+", text.lower()))
    return {language for language in WORDS if words.intersection(WORDS[language])}


def test_the_tutorial_leads_to_a_draft_and_a_web_translator(tmp_path, monkeypatch):
    write_users_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    tiny = TINY.model_dump(mode="json", exclude_defaults=True) | {"updates": 50, "beam": 2}

    printed = served = None
    for place, language, text in blocks(TUTORIAL):
        if language == "yaml":
            with editing(tmp_path) as config:
                config |= yaml.safe_load(text) | {"recipes": {"quick": tiny}}
        elif language == "text":
            assert text in printed, place
        elif text.startswith("hexapla serve"):
            served = served_translation(text)
        else:
            printed = run(text)

    results = [span for span in code_spans(TUTORIAL) if span.startswith("results/")]
    assert results and all(Path(path).exists() for path in results)
    for draft in map(Path, ("results/eng-swh/drafts/first/RUT.usfm", "drafts/JON.usfm")):
        assert outline(draft.read_text()) == outline(Path("english", draft.name).read_text())
        assert languages_in(draft.read_text()) == {"swh"}
    assert languages_in(served["translatedText"]) == {"swh"}
