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

# Slurm sets SLURM_CPUS_PER_TASK only if it was asked for, and gives memory in MiB, where 0 is all that the node has.
cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-}}
granted=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * ${cores:-1}))}
# The program may pass --memory by 16 MiB, and Slurm kills a task that passes its grant.
memory=$((granted > 64 ? granted - 32 : granted / 2))
for argument; do
  case $argument in
    --threads | --threads=*) cores= ;;
    --memory | --memory=*) memory=0 ;;
  esac
done
if [[ -n $cores ]]; then set -- --threads "$cores" "$@"; fi
if ((memory > 0)); then set -- --memory "${memory}MiB" "$@"; fi

mkdir -p -- "$folder"
# With exec, Slurm's SIGTERM reaches the solver, which writes out what it has.
exec "${WINNABLE:-winnable}" rate --shard "$task/$shards" --out "$folder/$task-of-$shards.jsonl" "$@"
