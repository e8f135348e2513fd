rule install_sockeye:
    """Install the pinned Sockeye 3 beside the workflow."""
    input:
        PINS / "sockeye.txt",
    output:
        touch(installed("sockeye")),
    log:
        layout.log("install_sockeye"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("install_sockeye"),
    script:
        "../workflow/scripts/install_sockeye.py"


rule install_mxnet:
    """Build the environment of Sockeye 2 on MXNet."""
    input:
        PINS / "sockeye-mxnet.yaml",
    output:
        touch(installed("sockeye-mxnet")),
    log:
        layout.log("install_mxnet"),
    localrule: True
    conda:
        "../envs/hexapla.yaml"
    threads: 1
    resources:
        **asks.of("install_mxnet"),
    script:
        "../workflow/scripts/install_mxnet.py"
