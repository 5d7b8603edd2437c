#!/usr/bin/env bash
# Runs a command for as many allocations as it takes. Options before the script overrule those below:
#
#     sbatch --nodes=16 examples/slurm.sh build/firstmove run examples/connect4.toml
#
#SBATCH --job-name=firstmove
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=24:00:00
#SBATCH --signal=B:USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append

# So that a fault which comes back every time does not run for ever.
most_restarts=${FIRSTMOVE_MOST_RESTARTS:-50}

# The warning reaches only this shell. scancel passes it to the ranks, which stop cleanly.
warned=false
trap 'warned=true; scancel --signal=USR1 "$SLURM_JOB_ID"' USR1

log=$(mktemp)
trap 'rm -f "$log"' EXIT
exec 3> >(tee "$log" >&2)
logger=$!
# Only rank 0 reads standard input. srun would stall on the others.
srun --mpi=pmix --cpu-bind=none --kill-on-bad-exit --input=0 "$@" <&0 2>&3 3>&- &
step=$!
exec 3>&-
# A signal ends `wait` early.
while kill -0 "$step" 2>/dev/null; do wait "$step"; done
wait "$step"
code=$?
while kill -0 "$logger" 2>/dev/null; do wait "$logger"; done

# Above 128, a rank was killed. Otherwise the program says when a signal has left work undone. Its
# code is then 3, or 2 if a batch also has a bad line.
unfinished() { { $warned && ((code == 3)); } || grep -q "^firstmove: stopped by a signal" "$log"; }
if ((code > 128)) || { ((code == 2 || code == 3)) && unfinished; }; then
  if ((${SLURM_RESTART_COUNT:-0} < most_restarts)); then
    echo "Requeueing job $SLURM_JOB_ID, which goes on from its store." >&2
    scontrol requeue "$SLURM_JOB_ID"
  fi
fi
exit "$code"
