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
    conda:
        "../envs/hexapla.yaml"
    params:
        settings=lambda w: needs.report().settings,
    script:
        "../workflow/scripts/report.py"
