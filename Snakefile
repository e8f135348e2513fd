# From Bibles, dictionaries and plain text to trained translators, their scores and a report.

from pathlib import Path

from hexapla.layout import DEV, NAME_PATTERNS, TRAIN, installed
from hexapla.plan.run import Run

this_run = Run(workflow)
project, layout, needs, asks = this_run.project, this_run.layout, this_run.needs, this_run.resources

# Scripts get the resolved config. A rule's `settings` are the part of it that reruns the rule.
config.clear()
config.update(project.model_dump(mode="json"))
workflow.global_wildcard_constraints(**NAME_PATTERNS)

PINS = Path(workflow.basedir) / "envs"


rule all:
    default_target: True
    input:
        layout.reported,
        layout.report,
        layout.score_table,
        [layout.drafted(name) for name in project.drafts],


include: "rules/environments.smk"
include: "rules/sources.smk"
include: "rules/corpus.smk"
include: "rules/segment.smk"
include: "rules/augment.smk"
include: "rules/train.smk"
include: "rules/evaluate.smk"
include: "rules/report.smk"
include: "rules/draft.smk"


onstart:
    this_run.start()


onsuccess:
    this_run.finish()


onerror:
    this_run.fail()
