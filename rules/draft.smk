from hexapla.plan.drafts import DraftNeeds

draft_needs = DraftNeeds(needs)


rule final_model:
    """Train a direction's best condition again, on all verses."""
    input:
        lambda w: draft_needs.final_model(w.direction).files,
        this_run.gates("final_model"),
    output:
        directory(layout.final_model("{direction}")),
        layout.final_text("{direction}"),
    log:
        layout.log("final_model", "{direction}"),
    conda:
        "../envs/hexapla.yaml"
    threads: asks.threads("final_model")
    resources:
        **asks.of("final_model"),
    params:
        settings=lambda w: draft_needs.final_model(w.direction).settings,
    script:
        "../workflow/scripts/final_model.py"


rule draft:
    """Draft Bible books with the final model."""
    input:
        lambda w: draft_needs.draft(w.draft).files,
    output:
        touch(layout.drafted("{draft}")),
    log:
        layout.log("draft", "{draft}"),
    conda:
        "../envs/hexapla.yaml"
    threads: asks.threads("draft")
    resources:
        **asks.of("draft"),
    params:
        settings=lambda w: draft_needs.draft(w.draft).settings,
    script:
        "../workflow/scripts/draft.py"
