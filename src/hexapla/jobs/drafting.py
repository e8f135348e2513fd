"""Makes the drafts that a config asks for."""

import logging

from hexapla.config.bibles import BibleSource
from hexapla.config.project import Project
from hexapla.decode.translator import Translator
from hexapla.draft.drafting import draft_books, draft_paths
from hexapla.draft.keeping import write_keeping_edits
from hexapla.draft.reading import read_books
from hexapla.draft.renumbering import versification_of
from hexapla.draft.requests import draft_direction
from hexapla.draft.translating import Drafter
from hexapla.files import write_text
from hexapla.layout import Layout
from hexapla.sources.bible.extract import read_verses
from hexapla.sources.bible.versification import versification_named
from hexapla.sources.cleaning import cleaner
from hexapla.train.job import Machine

logger = logging.getLogger(__name__)


def write_drafts(project: Project, layout: Layout, name: str, machine: Machine) -> None:
    request, direction = project.drafts[name], draft_direction(project, name)
    bibles = project.sources_of(BibleSource)
    source, target = bibles[request.source], bibles[request.target]
    codes = request.books or sorted(_books(layout, request.source) - _books(layout, request.target))
    if not codes:
        logger.info("Nothing to draft: %s has every book of %s.", request.target, request.source)
        return
    versification = (
        versification_named(request.versification)
        if request.versification
        else versification_of(target)
    )
    translator = Translator(
        layout.final_model(direction), threads=machine.threads, device=machine.device
    )
    drafter = Drafter(translator, direction, clean=cleaner(source, []))
    for draft in draft_books(drafter, source, read_books(source, codes), versification):
        wanted, page = draft_paths(layout.drafts(name), draft.book)
        usfm = write_keeping_edits(wanted, draft.usfm)
        write_text(usfm.with_suffix(page.suffix), draft.page)
        kept = "" if usfm == wanted else f" {wanted.name} has been edited, and stays as it is."
        logger.info("\n  ".join([f"Drafted {usfm}.{kept}", *draft.remarks]))


def _books(layout: Layout, bible: str) -> set[str]:
    """A Paratext project often has a book's verse numbers long before its text."""
    return {span.book for span, text in read_verses(layout.extracted(bible)).items() if text}
