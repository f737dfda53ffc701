#!/usr/bin/env bash
# Trains the shipped network again from nothing, on the shards in training-data/ that it learned from.
# It takes 145 minutes of one core, and keeps its stages as OUT.net.first.net and OUT.net.second.net. Run it again to resume.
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

if [[ -z ${SENTE:-} ]]; then
  build --bin sente
  SENTE=$target/release/sente
fi

# The number of threads changes the rounding, so it is part of the recipe.
first=$1.first.net second=$1.second.net
if [[ ! -f $first ]]; then
  "$SENTE" train "$root"/training-data/[1-6]-*.shard --from none --shape products=1,experts=1,lines=1 \
    --epochs 1 --rate 0.004 --decay 0.15 --seed 1 --threads 2 --out "$first"
fi
if [[ ! -f $second ]] || compgen -G "$second.*.resume" >/dev/null; then
  "$SENTE" train "$root"/training-data/[3-6]-*.shard --from "$first" \
    --epochs 3 --rate 0.003 --decay 0.25 --seed 2 --threads 2 --out "$second"
fi
"$SENTE" train "$root"/training-data/[3-7]-*.shard --from "$second" \
  --shape first=64,second=64,products=1,experts=1,lines=1,spread=1 \
  --epochs 4 --rate 0.002 --decay 0.25 --seed 3 --threads 1 --out "$1"
