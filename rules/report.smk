rule report:
    """Compare the conditions."""
    input:
        lambda w: needs.report().files,
    output:
        report(layout.report, category="Results"),
        report(layout.score_table, category="Results"),
        report(directory(layout.exports), patterns=["figures/{name}.svg"], category="Figures"),
        touch(layout.reported),
    log:
        layout.log("report"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("report"),
    params:
        settings=lambda w: needs.report().settings,
    script:
        "../workflow/scripts/report.py"
