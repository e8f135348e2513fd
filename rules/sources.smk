rule fetch:
    """Download a source if it is absent, and list its files."""
    output:
        layout.checksums("{source}"),
    log:
        layout.log("fetch", "{source}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("fetch"),
    params:
        settings=lambda w: needs.fetch(w.source).settings,
    script:
        "../workflow/scripts/fetch.py"


rule extract:
    """Read a source, whatever its format, into plain rows."""
    input:
        lambda w: needs.extract(w.source).files,
    output:
        layout.extracted("{source}"),
        layout.source_notes("{source}"),
    log:
        layout.log("extract", "{source}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("extract"),
    params:
        settings=lambda w: needs.extract(w.source).settings,
    script:
        "../workflow/scripts/extract.py"
