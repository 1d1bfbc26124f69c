#!/bin/bash
# Runs one shard of a sweep for each task of a Slurm job array:
#
#   sbatch --array=1-8 sweep.sbatch experiment.json [FLAGS OF stealscope sweep]
#   stealscope merge experiment.shards/*.json --out experiment.csv
#
# Submit the same line again after a time limit or a failure: finished shards are skipped, and the
# others resume. To submit only some of the tasks, set SHARDS to the whole number.
#
# Real measurements need the node to themselves. A simulated sweep does not: drop --exclusive.
#SBATCH --job-name=stealscope
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --exclusive
#SBATCH --time=04:00:00
#SBATCH --requeue

set -euo pipefail

scenario=${1:?give the scenario file}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with --array=1-N}
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
folder=$(basename "$scenario" .json).shards
out=$folder/$shard-of-$shards.json

mkdir -p "$folder"
if [[ -e $out ]]; then
  echo "$out is done; delete it to run it again" >&2
  exit 0
fi
# exec, so that Slurm's SIGTERM reaches the sweep.
exec "${STEALSCOPE:-stealscope}" sweep "$scenario" --shard "$shard/$shards" --out "$out" "$@"
