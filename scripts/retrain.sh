#!/usr/bin/env bash
# Trains the shipped network again from nothing, on the shards in training-data/ that it learned from.
# Run it again to resume. To play with the result, pass it to --weights or copy it to src/eval/network/shipped.net.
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
"$SENTE" train "$root"/training-data/[1-5]-*.shard --from none --shape products=1,experts=1 \
  --epochs 6 --rate 0.004 --decay 0.15 --threads 2 --out "$1"
