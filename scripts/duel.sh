#!/usr/bin/env bash
# Plays a match. An engine that is not named is Sente: built from this tree if there is cargo, and otherwise as
# it is installed. With no arguments it shows two quick games of Sente against itself.
#
# usage: [SENTE=program] scripts/duel.sh [ENGINE_A [ENGINE_B]] [flags of `sente match`]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

(($#)) || set -- --games 2 --turn-ms 80 --draw-after 120 --watch
split_arguments "$@"

if [[ -z ${SENTE:-} && -f $root/Cargo.toml ]] && cargo --version >/dev/null 2>&1; then
  build --bins
  SENTE=$target/release/sente
fi
sente=$(PATH=$PATH:$target/release command -v "${SENTE:-sente}") ||
  fail "there is no ${SENTE:-sente} to run: put it on the PATH, or install cargo to build it"
own=("$sente" engine)
if [[ -x ${sente%/*}/pbrain-sente ]]; then own=("${sente%/*}/pbrain-sente"); fi

# Sente needs no pause, but another engine may.
((${#operands[@]})) || flags=(--pause-ms 0 ${flags[@]+"${flags[@]}"})
while ((${#operands[@]} < 2)); do
  operands+=("$(engine_command "${own[@]}")")
done
exec "$sente" match "${operands[@]}" ${flags[@]+"${flags[@]}"}
