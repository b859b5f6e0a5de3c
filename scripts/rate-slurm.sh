#!/usr/bin/env bash
#SBATCH --job-name=winnable
#SBATCH --requeue
#SBATCH --open-mode=append
#
# Rates one shard for each task of a Slurm job array. A task that is requeued or submitted again resumes.
#
#   sbatch --array=1-SHARDS scripts/rate-slurm.sh SHARDS FOLDER RATE_ARGUMENTS...
#
# SHARDS is given apart from --array so that a few tasks can be submitted again. WINNABLE names the program, if it is
# not on the PATH.
set -euo pipefail

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-SHARDS rate-slurm.sh SHARDS FOLDER RATE_ARGUMENTS..." >&2
  exit 2
fi
shards=$1 folder=$2 task=$SLURM_ARRAY_TASK_ID
shift 2

threads=(--threads "${SLURM_CPUS_PER_TASK:-1}")
for argument; do
  if [[ $argument == --threads || $argument == --threads=* ]]; then threads=(); fi
done

mkdir -p -- "$folder"
# With exec, Slurm's SIGTERM reaches the solver, which writes out what it has.
exec "${WINNABLE:-winnable}" rate --shard "$task/$shards" ${threads[@]+"${threads[@]}"} \
  --out "$folder/$task-of-$shards.jsonl" "$@"
