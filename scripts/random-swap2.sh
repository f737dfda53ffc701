#!/usr/bin/env bash
# A test player for `sente match --swap2`: it opens with three stones anywhere on the board, and picks its
# colour by a coin. Every other move is the engine's.
#
# usage: scripts/random-swap2.sh ENGINE [its arguments]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

case ${1:-} in
  -h | --help) usage; exit ;;
  "") usage >&2; exit 2 ;;
esac

# The engine answers the manager directly, and reads from descriptor 3.
exec 3> >(exec "$@")

open_at_random() {
  local stones=() point
  while ((${#stones[@]} < 3)); do
    point=$((RANDOM % width)),$((RANDOM % height))
    [[ " ${stones[*]-} " = *" $point "* ]] || stones+=("$point")
  done
  echo "${stones[*]}"
}

# The coin is a checksum of the stones, so that a match can be repeated.
pick_colour() {
  local checksum stone owner=2
  checksum=$(cksum <<<"$*")
  if ((${checksum%% *} % 2)); then
    echo SWAP
    return
  fi
  {
    echo BOARD
    for stone; do
      echo "$stone,$owner"
      owner=$((3 - owner))
    done
    echo DONE
  } >&3
}

while read -r command first second; do
  case "$command $first" in
    "START "* | "RECTSTART "*) width=${first%,*} height=${first#*,} ;;
    "INFO seed") RANDOM=$second ;;
    "SWAP2BOARD ")
      rows=()
      while read -r row && [[ $row != DONE ]]; do rows+=("$row"); done
      if ((${#rows[@]})); then pick_colour "${rows[@]}"; else open_at_random; fi
      continue
      ;;
  esac
  echo "$command $first $second" >&3
done
