#!/usr/bin/env bash
# Trains the shipped network again from nothing, on the shards in training-data/ that it learned from.
# It takes 320 minutes of one core, and keeps its stages as OUT.net.1.net to OUT.net.5.net. Run it again to resume.
# To play with the result, pass it to --weights or copy it to src/eval/network/shipped.net.
#
# usage: [SENTE=program] scripts/retrain.sh OUT.net
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

case ${1:-} in
  -h | --help) usage; exit ;;
  "") usage >&2; exit 2 ;;
esac

out=$1 data=$root/training-data
[[ ! -e $out ]] || cmp -s -- "$out" "$out.5.net" || fail "$out exists; move it away, or name another file"

if [[ -z ${SENTE:-} ]]; then
  build --bin sente
  SENTE=$target/release/sente
fi

# Trains stage N unless it is finished. Its recipe names files without their folders, which may move.
stage() {
  local name=$out.$1 arguments=("${@:2}")
  local recipe=${arguments[*]##*/}
  if [[ ! -e $name.net ]]; then
    printf '%s\n' "$recipe" >"$name.recipe"
    train_to "$name.net" "$name.part.net" "${arguments[@]}"
  elif [[ ! -f $name.recipe || $(<"$name.recipe") != "$recipe" ]]; then
    fail "$name.net is from another recipe; move it and the later stages away to train again"
  fi
}

# The number of threads changes the rounding, so it is part of the recipe.
stage 1 "$data"/[1-6]-*.shard --from none --shape products=1,experts=1,lines=1 \
  --epochs 1 --rate 0.004 --decay 0.15 --seed 1 --threads 2
stage 2 "$data"/[3-6]-*.shard --from "$out.1.net" \
  --epochs 3 --rate 0.003 --decay 0.25 --seed 2 --threads 2
stage 3 "$data"/[3-7]-*.shard --from "$out.2.net" --shape first=64,second=64,products=1,experts=1,lines=1,spread=1 \
  --epochs 4 --rate 0.002 --decay 0.25 --seed 3 --threads 1
# Rounds 9 and 10 count twice.
stage 4 "$data"/[5-9]-*.shard "$data"/9-*.shard --from "$out.3.net" \
  --epochs 3 --rate 0.0015 --decay 0.25 --seed 4 --threads 2
stage 5 "$data"/[5-9]-*.shard "$data"/9-*.shard "$data"/10-*.shard "$data"/10-*.shard --from "$out.4.net" \
  --epochs 2 --rate 0.0012 --decay 0.25 --seed 5 --threads 2
cmp -s -- "$out" "$out.5.net" || cp -n -- "$out.5.net" "$out"
