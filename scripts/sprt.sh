#!/usr/bin/env bash
# Tests the working tree against a commit (HEAD by default): 0 against 15 Elo, on freestyle 20x20.
# The games take 20 ms a move and every core, so leave the machine idle.
#
# usage: scripts/sprt.sh [REV] [flags of `sente match`, which override these]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

split_arguments "$@"
((${#operands[@]} < 2)) || fail "name one commit, not ${operands[*]}"
revision=${operands[0]:-HEAD}
commit=$(git -C "$root" rev-parse --verify --quiet --short "$revision^{commit}") || fail "$revision is not a commit"
set -- ${flags[@]+"${flags[@]}"}

# The openings must suit the board, so those two flags are looked at here too.
rule=freestyle size=20 turn=(--turn-ms 20) previous=
for argument; do
  [[ $argument = --*=* ]] && previous=${argument%%=*} argument=${argument#*=}
  case $previous in
    --rule) rule=$argument ;;
    --size) size=$argument ;;
    --nodes | --match-ms) turn=() ;;
  esac
  previous=$argument
done

work=$target/sprt
base=$work/$commit
if [[ ! -x $base/pbrain-sente ]]; then
  mkdir -p "$base/source"
  # Fresh times on the files, or cargo could take another commit's build for this one's.
  git -C "$root" archive "$commit" | tar -x -m -C "$base/source"
  cargo build --release --bin pbrain-sente --manifest-path "$base/source/Cargo.toml" --target-dir "$work/build" >&2
  cp "$work/build/release/pbrain-sente" "$base/"
fi

# A copy, so that the tree can be edited and rebuilt while the test runs.
build --bins
cp -f "$target/release/pbrain-sente" "$work/working-tree"

openings=$work/openings-$rule-$size.txt
if [[ ! -s $openings ]]; then
  "$target/release/sente" openings --rule "$rule" --size "$size" --count 500 --nodes 10000 \
    --concurrency "$(cores)" >"$openings.part"
  mv "$openings.part" "$openings"
fi

exec "$target/release/sente" match "$(engine_command "$work/working-tree")" "$(engine_command "$base/pbrain-sente")" \
  --name "2:$commit" --rule "$rule" --size "$size" --openings "$openings" --draw-after 200 --sprt 0,15 \
  --concurrency "$(cores)" --pause-ms 0 ${turn[@]+"${turn[@]}"} "$@"
