#!/usr/bin/env bash
# Builds Sente and plays a match. An engine that is not named is Sente.
# With no arguments it shows two quick games of Sente against itself.
#
# usage: scripts/duel.sh [ENGINE_A [ENGINE_B]] [flags of `sente match`]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

case ${1:-} in
  -h | --help) usage; exit ;;
  "") set -- --games 2 --turn-ms 80 --draw-after 120 --watch ;;
esac

engines=()
while [[ $# -gt 0 && $1 != -* ]]; do
  engines+=("$1")
  shift
done
while [[ ${#engines[@]} -lt 2 ]]; do
  engines+=("$(engine_command "$target/release/pbrain-sente")")
done

build --bins
exec "$target/release/sente" match "${engines[@]}" "$@"
