# The 44 Navajo models of Liu, Ryan and Hulden, "The Usefulness of Bibles in Low-Resource Machine
# Translation". Its texts are not openly licensed: put your copies at the paths below. A path may
# be a file or a folder, in any format of docs/bibles.md and docs/sources.md.
#   snakemake --profile profiles/slurm --configfile examples/bibles-paper/navajo.yaml
name: navajo

sources:
  # The Navajo Bible (NVJOB). The paper writes the language as nvj.
  nvjob: {kind: bible, language: nav, path: resources/licensed/nav-nvjob}
  # Holy Bible, New Living Translation.
  nlt: {kind: bible, language: eng, path: resources/licensed/eng-nlt}
  # Young and Morgan (1987), with its example sentences.
  # For a table, name its columns with `columns` and `example_columns`.
  young-morgan: {kind: dictionary, languages: [nav, eng], path: resources/licensed/young-morgan}
  # English Gigaword, 5th edition: the files nyt_eng_2010* and wpb_eng_2010*, compressed or not.
  gigaword: {kind: text, language: eng, path: resources/licensed/gigaword}

# The paper splits only the morphologically rich language. English stays as words.
segmentations:
  bpe-8k: {base: tok, languages: {nav: bpe-8k}}
  bpe-16k: {base: tok, languages: {nav: bpe-16k}}

experiments:
  # Table 2.
  - directions: [nav-eng, eng-nav]
    segmentations: &segmentations [tok, syl, bpe-8k, bpe-16k]
    data: [base, dict]
    recipes: &recipes [liu] # [quick] takes minutes a model, not hours
  # Table 4.
  - directions: [nav-eng]
    segmentations: *segmentations
    data: [bt-1x, bt-2x, bt-3x, bt-4x, bt-5x, bt-6x, bt-7x]
    recipes: *recipes
