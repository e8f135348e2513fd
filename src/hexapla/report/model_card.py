"""The model card of an exported model, from its manifest and the results that it lies in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from hexapla.config.load import load_project
from hexapla.config.project import Project
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.evaluate.scores import Scores, current_scores
from hexapla.files import read_json
from hexapla.layout import Condition, Layout
from hexapla.model.archive import CARD
from hexapla.model.conversion import read_conversion
from hexapla.model.manifest import GLOSSARY, Manifest, read_manifest
from hexapla.report.blocks import Table, Value
from hexapla.report.exports import markdown_table
from hexapla.report.sections.provenance import TERMS, terms
from hexapla.report.wording import arrow, describe, describe_set

_FINAL_MODEL_OF = "final_model_of"


def model_card(folder: Path, default: Direction | None = None) -> str:
    manifest = read_manifest(folder)
    title = f"# {arrow(default or Direction.parse(manifest.direction))}: a translation model"
    if (folder / CARD).is_file():  # It was exported before.
        _, _, body = (folder / CARD).read_text(encoding="utf-8").partition("\n")
        return f"{title}\n{body}"
    blocks = [title, *_summary(manifest)]
    if place := _place_in_results(folder, manifest):
        project, layout, condition = place
        blocks += _data(project, layout, condition, manifest)
        blocks += _scores(current_scores(project, layout, condition), manifest)
    else:
        blocks += [
            "## Data, licences and scores",
            "Not known: this model was exported from outside the results folder that records them.",
        ]
    return "\n\n".join([*blocks, *_limits(folder)]) + "\n"


def _place_in_results(folder: Path, manifest: Manifest) -> tuple[Project, Layout, Condition] | None:
    """With the model's condition or, for a final model, the condition that it repeats."""
    folder = folder.resolve()
    for layout in map(Layout, folder.parents):
        condition = layout.condition_at(folder)
        if _is_final(manifest) and folder == layout.final_model(manifest.direction):
            condition = Condition.parse(manifest.training[_FINAL_MODEL_OF])
        if condition and layout.resolved_config.is_file():
            return load_project(layout.resolved_config), layout, condition
    return None


def _is_final(manifest: Manifest) -> bool:
    return _FINAL_MODEL_OF in manifest.training


def _summary(manifest: Manifest) -> Iterator[str]:
    recipe, training = manifest.recipe, manifest.training
    yield (
        f"A Transformer of width {recipe['width']}, with {recipe['encoder_layers']} encoder and "
        f"{recipe['decoder_layers']} decoder layers. It learnt {', '.join(manifest.directions)} "
        f"from {training['pairs']:,} pairs in {training['updates']:,} updates, with seed "
        f"{manifest.seed}. `hexapla.json` holds the whole recipe."
    )
    yield f"Exported by Hexapla {metadata.version('hexapla')}. To use it:"
    yield "```sh\nhexapla translate MODEL.hexapla < text.txt\nhexapla serve MODEL.hexapla\n```"


def _data(
    project: Project, layout: Layout, condition: Condition, manifest: Manifest
) -> Iterator[str]:
    yield "## Data and licences"
    origin = f"Condition `{condition}` of the project {project.name}"
    # The config may have lost the names of a model that was trained earlier.
    with suppress(HexaplaError):
        origin += (
            f": {describe(project, 'data', condition.data)}, and "
            f"{describe(project, 'segmentation', condition.segmentation)}"
        )
    yield f"{origin}."
    if _is_final(manifest):
        yield "This is its final model: it was trained again, on the held-out text too."
    if layout.mix_notes(condition).exists():
        parts = read_json(layout.mix_notes(condition))["parts"]
        rows = [(part["direction"], part["part"], part["pairs"]) for part in parts]
        if _is_final(manifest):
            offered = manifest.training["pairs"] + manifest.training["left_out"]
            added = offered - sum(part["pairs"] for part in parts)
            rows.append((", ".join(manifest.directions), "added for the final model", added))
        yield _table("Training text", ("Direction", "Part", "Pairs"), rows)
    sources = [
        terms(name, source)
        for name, source in sorted(project.sources.items())
        if set(source.languages) & set(manifest.languages)
    ]
    yield _table("The project's sources in these languages", TERMS, sources)
    yield "Check their terms before you share the model."
    if (layout.model(condition) / GLOSSARY).exists():
        yield f"`{GLOSSARY}` lists words from these sources, and translations from any dictionary."
    if manifest.recipe.get("parent"):
        yield "Training continued from another model, whose data is not listed here."


def _scores(scores: Scores | None, manifest: Manifest) -> Iterator[str]:
    yield "## Scores"
    if scores is None:
        yield "This model has no current scores."
        return
    if _is_final(manifest):
        yield (
            "A final model has seen the held-out text, so it has no scores of its own. These are "
            "those of its condition, which had not."
        )
    rows = [
        (
            name,
            f"{found['role']}: {describe_set(name)}",
            found["sentences"],
            *(found[metric] for metric in ("bleu", "chrf", "word_bleu")),
        )
        for name, found in scores["sets"].items()
    ]
    yield _table(
        f"Held-out sets of {scores['condition'].partition('/')[0]}",
        ("Set", "Role", "Sentences", "BLEU", "chrF", "Word BLEU"),
        rows,
    )
    yield "\n".join(f"- {name}: `{text}`" for name, text in scores["signatures"].items())


def _limits(folder: Path) -> Iterator[str]:
    lengths, _ = read_conversion(folder)
    limits = [
        "It knows the words and style of its training text. Scores on sentences held out from "
        "that text overstate how well it translates anything else.",
        "A fluent translation can still leave out or invent words, names and numbers. Have a "
        "speaker check anything that matters.",
        "Each line is translated without its context. A sentence of more than "
        f"{lengths.longest_source} subwords is translated in parts.",
        "This file holds no sentence of the corpus. It does hold the vocabulary, and a model can "
        "recall sentences that it was trained on.",
    ]
    yield "## Limits"
    yield "\n".join(f"- {limit}" for limit in limits)


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[Value]]) -> str:
    return "\n".join(markdown_table(Table(title, title, "", header, rows)))
