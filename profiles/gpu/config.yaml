# A workstation's GPUs: all of them, or those in CUDA_VISIBLE_DEVICES.
# To let jobs share a GPU, set `compute: {jobs_per_gpu: 2}` in the project's config.
cores: all
default-resources:
  gpu_profile: 1
