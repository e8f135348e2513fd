rule supplies:
    """Check that the sources hold all that the mixes ask for."""
    input:
        lambda w: needs.supplies().files,
    output:
        touch(layout.supplied),
    log:
        layout.log("supplies"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("supplies"),
    params:
        settings=lambda w: needs.supplies().settings,
        trainings=lambda w: needs.augmented_trainings(),
    script:
        "../workflow/scripts/supplies.py"


rule sample:
    """Draw a shard of plain text."""
    input:
        lambda w: needs.sample(w.sample).files,
    output:
        layout.sample("{sample}"),
        layout.sample_notes("{sample}"),
    log:
        layout.log("sample", "{sample}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("sample"),
    params:
        settings=lambda w: needs.sample(w.sample).settings,
    script:
        "../workflow/scripts/sample.py"


rule back_translate:
    """Translate a shard with the reverse model."""
    input:
        lambda w: needs.back_translate(w.back_translation).files,
    output:
        layout.back_translation("{back_translation}"),
    log:
        layout.log("back_translate", "{back_translation}"),
    conda:
        "../envs/hexapla.yaml"
    threads: asks.threads("back_translate")
    resources:
        **asks.of("back_translate"),
    params:
        settings=lambda w: needs.back_translate(w.back_translation).settings,
    script:
        "../workflow/scripts/back_translate.py"


rule mix:
    """Assemble a model's training text."""
    input:
        lambda w: needs.mix(w.training).files,
    output:
        layout.training_text("{training}", TRAIN),
        layout.training_text("{training}", DEV),
        layout.training_notes("{training}"),
        layout.glossary("{training}"),
    log:
        layout.log("mix", "{training}"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("mix"),
    params:
        settings=lambda w: needs.mix(w.training).settings,
    script:
        "../workflow/scripts/mix.py"
