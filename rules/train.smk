rule train:
    """Train a model, or take it from the store."""
    input:
        lambda w: needs.train(w.training).files,
        this_run.gates("train"),
    output:
        directory(layout.trained("{training}")),
    log:
        layout.log("train", "{training}"),
    priority: asks.priority
    conda:
        "../envs/hexapla.yaml"
    threads: asks.threads("train")
    resources:
        **asks.of("train"),
    params:
        settings=lambda w: needs.train(w.training).settings,
    script:
        "../workflow/scripts/train.py"


rule model:
    """Give a condition its model folder."""
    input:
        lambda w: needs.model(w.condition).files,
    output:
        directory(layout.model("{condition}")),
        layout.mix_notes("{condition}"),
    log:
        layout.log("model", "{condition}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("model"),
    params:
        settings=lambda w: needs.model(w.condition).settings,
    script:
        "../workflow/scripts/model.py"
