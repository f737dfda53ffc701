#!/usr/bin/env bash
# One round of training in DIR: self-play, its shard, a new network, and an SPRT against the shipped one.
# Run it again to resume. Earlier games, such as training-data/*.shard, may be named after DIR.
# If the test ends in "H1 accepted", ship DIR/candidate.net as docs/network.md describes.
#
# usage: [GAMES=50000] [NODES=4000] [EPOCHS=4] [TEST_GAMES=2000] [SEED=n] [LEAGUES=rule:size,...] \
#          [SENTE=program] scripts/train-round.sh DIR [OLDER_GAMES ...]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

case ${1:-} in
  -h | --help) usage; exit ;;
  "") usage >&2; exit 2 ;;
esac
round=$1
shift
for older; do
  [[ -e $older ]] || fail "there is no $older"
done
nodes=${NODES:-4000} test_games=${TEST_GAMES:-2000}
# Rounds in different folders get different openings. One that has begun keeps its seed, however its folder is spelled.
seed=${SEED:-}
if [[ -z $seed && -f $round/games ]]; then
  seed=$(head -n 2 "$round/games" | sed -n 's/.* seed \([0-9]*\) .*/\1/p')
fi
seed=${seed:-$(cksum <<<"$round" | cut -d' ' -f1)}

# Every rule, with freestyle 20x20 most often, and a few boards that no tournament uses.
leagues=freestyle:20,renju:15,freestyle:20,standard:15,freestyle:20,caro:15,freestyle:15,freestyle:20
leagues+=,renju:15,freestyle:20,caro6:15,standard:19,freestyle:20,standard:15,freestyle:15,freestyle:20
leagues+=,renju:15,freestyle:20,caro:15,freestyle:11,freestyle:20,standard:15,freestyle:20,renju:15,freestyle:26

if [[ -z ${SENTE:-} ]]; then
  build --bin sente
  SENTE=$target/release/sente
fi
mkdir -p "$round"

if [[ ! -s $round/openings.txt ]]; then
  "$SENTE" openings --size 20 --count $(((test_games + 1) / 2)) --nodes $((2 * nodes)) --seed "$seed" \
    --concurrency "$(cores)" >"$round/openings.part"
  mv "$round/openings.part" "$round/openings.txt"
fi

"$SENTE" selfplay --out "$round/games" --games "${GAMES:-50000}" --nodes "$nodes" --seed "$seed" \
  --leagues "${LEAGUES:-$leagues}" --concurrency "$(cores)"
"$SENTE" pack "$round/games" --out "$round/games.shard" --force

recipe="$(cksum <"$round/games.shard") ${EPOCHS:-4} $*"
if [[ ! -f $round/candidate.net ]]; then
  printf '%s\n' "$recipe" >"$round/recipe"
  train_to "$round/candidate.net" "$round/checkpoint.net" "$round/games.shard" "$@" --epochs "${EPOCHS:-4}"
elif [[ -f $round/recipe && $(<"$round/recipe") != "$recipe" ]]; then
  echo "error: $round/candidate.net learned from other games or epochs; move it and $round/sprt away to train again" >&2
  exit 1
fi

# Both networks have one shape and so one speed, which makes a test by nodes fair.
"$SENTE" match "$(engine_command "$SENTE" engine --weights "$round/candidate.net")" "$(engine_command "$SENTE" engine)" \
  --name 1:candidate --name 2:shipped --size 20 --openings "$round/openings.txt" --nodes $((2 * nodes)) \
  --draw-after 200 --pause-ms 0 --games "$test_games" --sprt 0,20 --concurrency "$(cores)" --out "$round/sprt"
