#!/usr/bin/env bash
# Makes the ZIP that Gomocup accepts, dist/sente.zip, with one self-contained pbrain-sente64.exe.
# Building it needs MinGW-w64 and `rustup target add x86_64-pc-windows-gnu`.
#
# usage: scripts/package.sh [--exe PATH] [--out FILE]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

fail() {
  echo "error: $1" >&2
  exit 1
}

exe='' out=$root/dist/sente.zip
while [[ $# -gt 0 ]]; do
  case $1 in
    --exe) exe=${2:?--exe needs a path}; shift 2 ;;
    --out) out=${2:?--out needs a file name}; shift 2 ;;
    -h | --help) usage; exit ;;
    *) fail "unknown argument $1; try --help" ;;
  esac
done
command -v zip >/dev/null || fail "zip is not installed"

if [[ -z $exe ]]; then
  build --bin pbrain-sente --target x86_64-pc-windows-gnu ||
    fail "install MinGW-w64 and run 'rustup target add x86_64-pc-windows-gnu', or give a finished exe with --exe"
  exe=$target/x86_64-pc-windows-gnu/release/pbrain-sente.exe
fi
[[ -f $exe && $(head -c 2 -- "$exe") = MZ ]] || fail "$exe is not a Windows program"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -- "$exe" "$stage/pbrain-sente64.exe"
cp "$root/LICENSE" "$stage/LICENSE.txt"
(cd "$stage" && zip -q -9 -X sente.zip pbrain-sente64.exe LICENSE.txt)
mkdir -p -- "$(dirname -- "$out")"
mv -- "$stage/sente.zip" "$out"
echo "$out"
