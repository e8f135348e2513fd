rule align:
    """Number every Bible alike."""
    input:
        lambda w: needs.align().files,
    output:
        directory(layout.aligned_bibles),
    log:
        layout.log("align"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("align"),
    params:
        settings=lambda w: needs.align().settings,
    script:
        "../workflow/scripts/align.py"


rule hold_out:
    """List the sentences that no training may see."""
    input:
        lambda w: needs.hold_out().files,
    output:
        layout.held_out,
    log:
        layout.log("hold_out"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("hold_out"),
    params:
        settings=lambda w: needs.hold_out().settings,
    script:
        "../workflow/scripts/hold_out.py"


rule split:
    """Write a language pair's training, dev and test sets."""
    input:
        lambda w: needs.split(w.pair).files,
    output:
        directory(layout.corpus("{pair}")),
    log:
        layout.log("split", "{pair}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("split"),
    params:
        settings=lambda w: needs.split(w.pair).settings,
    script:
        "../workflow/scripts/split.py"
