rule segment:
    """Learn a segmenter from the parallel training text."""
    input:
        lambda w: needs.segment(w.segmenting).files,
    output:
        layout.segmenter("{segmenting}"),
    log:
        layout.log("segment", "{segmenting}"),
    conda:
        "../envs/hexapla.yaml"
    params:
        settings=lambda w: needs.segment(w.segmenting).settings,
    script:
        "../workflow/scripts/segment.py"
