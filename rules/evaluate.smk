rule translate:
    """Translate a condition's dev and test sets."""
    input:
        lambda w: needs.translate(w.condition).files,
    output:
        directory(layout.translations("{condition}")),
    log:
        layout.log("translate", "{condition}"),
    conda:
        "../envs/hexapla.yaml"
    threads: asks.threads("translate")
    resources:
        **asks.of("translate"),
    params:
        settings=lambda w: needs.translate(w.condition).settings,
    script:
        "../workflow/scripts/translate.py"


rule score:
    """Score a condition's translations."""
    input:
        lambda w: needs.score(w.condition).files,
    output:
        layout.scores("{condition}"),
        layout.statistics("{condition}"),
    log:
        layout.log("score", "{condition}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("score"),
    params:
        settings=lambda w: needs.score(w.condition).settings,
    script:
        "../workflow/scripts/score.py"
