#!/usr/bin/env bash
# Makes the ZIP that Gomocup accepts, dist/sente.zip, with one self-contained pbrain-sente64.exe.
# Building it needs MinGW-w64 and `rustup target add x86_64-pc-windows-gnu`.
#
# usage: scripts/package.sh [--exe PATH] [--out FILE]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Prints the little-endian number of $2 bytes at offset $1 of the exe. Past its end that is 0.
field() {
  local byte value=0 shift=0
  for byte in $(od -An -v -tu1 -j "$1" -N "$2" <"$exe" 2>/dev/null); do
    value=$((value + (byte << shift))) shift=$((shift + 8))
  done
  echo "$value"
}

# The offsets are those of the PE format's headers.
check_exe() {
  [[ -f $exe ]] || fail "there is no file $exe"
  local pe last_section
  pe=$(field 60 4)
  (($(field 0 2) == 0x5a4d && $(field "$pe" 4) == 0x4550)) || fail "$exe is not a Windows program"
  (($(field $((pe + 4)) 2) == 0x8664 && $(field $((pe + 24)) 2) == 0x20b)) ||
    fail "$exe is not a 64-bit Windows program for x86-64"
  ((($(field $((pe + 22)) 2) & 0x2000) == 0 && $(field $((pe + 92)) 2) <= 3)) ||
    fail "$exe is a library or firmware, not a Windows program"
  last_section=$((pe + 24 + $(field $((pe + 20)) 2) + 40 * ($(field $((pe + 6)) 2) - 1)))
  ((last_section + 40 <= $(wc -c <"$exe") &&
    $(field $((last_section + 20)) 4) + $(field $((last_section + 16)) 4) <= $(wc -c <"$exe"))) ||
    fail "$exe is cut short, and not a whole Windows program"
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
  build --no-default-features --bin pbrain-sente --target x86_64-pc-windows-gnu ||
    fail "install MinGW-w64 and run 'rustup target add x86_64-pc-windows-gnu', or give a finished exe with --exe"
  exe=$target/x86_64-pc-windows-gnu/release/pbrain-sente.exe
fi
check_exe
[[ ! $out -ef $exe && ! -d $out ]] || fail "--out must name the ZIP, and $out is the exe or a folder"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -- "$exe" "$stage/pbrain-sente64.exe"
cp "$root/LICENSE" "$stage/LICENSE.txt"
(cd "$stage" && zip -q -9 -X sente.zip pbrain-sente64.exe LICENSE.txt)
mkdir -p -- "$(dirname -- "$out")"
mv -- "$stage/sente.zip" "$out"
echo "$out"
