"""What a Paratext project says of itself: which files are its books, and how it is numbered."""

from pathlib import PurePosixPath

from hexapla.errors import error_in
from hexapla.sources.bible.versification import VERSIFICATIONS, Versification, versification_named
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import parse_xml, root_tag


def _settings(files: list[UserFile]) -> UserFile | None:
    found = [
        file
        for file in files
        if (file.plain_name.lower() == "settings.xml" or file.suffix == ".ssf")
        and root_tag(file) == "ScriptureText"
    ]
    return min(found, key=lambda file: file.name.count("/"), default=None)


def project_books(usfm: list[UserFile], files: list[UserFile]) -> list[UserFile]:
    """The USFM files, less the copies that Paratext keeps in a project's subfolders."""
    if not (settings := _settings(files)):
        return usfm
    folder = PurePosixPath(settings.name).parent
    return [file for file in usfm if folder not in PurePosixPath(file.name).parent.parents] or usfm


def declared_versification(files: list[UserFile]) -> Versification | None:
    """From Settings.xml and custom.vrs, or from the versification.vrs of a published bundle."""
    by_name = {file.plain_name.lower(): file for file in files}
    declared = None
    if whole := by_name.get("versification.vrs"):
        declared = Versification(whole.plain_name).amended(whole.lines(), str(whole))
    elif settings := _settings(files):
        number = parse_xml(settings).findtext("Versification", "").strip() or "4"
        names = {str(position): name for position, name in enumerate(VERSIFICATIONS, 1)}
        if number not in names:
            cause = f"versification '{number}' is not one of 1 to 6. Name it with `versification`."
            raise error_in(str(settings), cause)
        declared = versification_named(names[number])
    if custom := by_name.get("custom.vrs"):
        declared = (declared or versification_named("english")).amended(custom.lines(), str(custom))
    return declared
