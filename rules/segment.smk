rule segment:
    """Learn a segmenter from the parallel training text."""
    input:
        lambda w: needs.segment(w.segmenting).files,
    output:
        layout.segmenter("{segmenting}"),
    log:
        layout.log("segment", "{segmenting}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("segment"),
    params:
        settings=lambda w: needs.segment(w.segmenting).settings,
    script:
        "../workflow/scripts/segment.py"
