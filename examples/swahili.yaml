# Swahili to English on the whole Bible, in minutes:
#   snakemake --cores 2 --configfile examples/swahili.yaml
name: swahili

sources:
  okcv:
    kind: bible
    language: swh
    path: resources/bibles/swh-okcv
    git: https://github.com/BibleAquifer/OpenKiswahiliContemporaryVersion
    commit: 0f0121d0ab456cb658f8d19b47721e44ab44a91d
    within: swh/usfm
    licence: CC BY-SA 4.0
    credit: Open Kiswahili Contemporary Version, © 2015 Biblica, Inc.; Bible Aquifer
  bsb:
    kind: bible
    language: eng
    path: resources/bibles/eng-bsb-aquifer
    git: https://github.com/BibleAquifer/BereanStandardBible
    commit: dcb6765cb3bb4362857b465353c83c38484ae9e0
    within: eng/usfm
    licence: CC0
    credit: Berean Standard Bible; Bible Aquifer

experiments:
  - directions: [swh-eng]
    segmentations: [bpe-8k]
    data: [base]
    recipes: [quick]
    seeds: [1]
