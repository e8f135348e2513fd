# The 88 Basque models of Liu, Ryan and Hulden, "The Usefulness of Bibles in Low-Resource Machine
# Translation". Its texts are not openly licensed: put your copies at the paths below. A path may
# be a file or a folder, in any format of docs/bibles.md and docs/sources.md.
#   snakemake --profile profiles/slurm --configfile examples/bibles-paper/basque.yaml
name: basque

sources:
  # Elizen Arteko Biblia.
  eab: {kind: bible, language: eus, path: resources/licensed/eus-eab}
  # Holy Bible, New Living Translation.
  nlt: {kind: bible, language: eng, path: resources/licensed/eng-nlt}
  # The Elhuyar dictionary, with its word pairs and example phrases.
  # For a table, name its columns with `columns` and `example_columns`.
  elhuyar: {kind: dictionary, languages: [eus, eng], path: resources/licensed/elhuyar}
  # English Gigaword, 5th edition: the files nyt_eng_2010* and wpb_eng_2010*, compressed or not.
  gigaword: {kind: text, language: eng, path: resources/licensed/gigaword}

# The paper splits only the morphologically rich language. English stays as words.
segmentations:
  bpe-8k: {base: tok, languages: {eus: bpe-8k}}
  bpe-16k: {base: tok, languages: {eus: bpe-16k}}

experiments:
  # Table 2.
  - directions: [eus-eng, eng-eus]
    segmentations: &segmentations [tok, syl, bpe-8k, bpe-16k]
    data: [base, dict, w2w, w2w-rnd]
    recipes: &recipes [liu] # [quick] takes minutes a model, not hours
  # Table 3.
  - directions: [eus-eng]
    segmentations: *segmentations
    data: [wbw-1x, wbw-2x, wbw-3x, wbw-4x, wbw-5x, wbw-6x, wbw-7x]
    recipes: *recipes
  # Table 4.
  - directions: [eus-eng]
    segmentations: *segmentations
    data: [bt-1x, bt-2x, bt-3x, bt-4x, bt-5x, bt-6x, bt-7x]
    recipes: *recipes
