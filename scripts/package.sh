#!/usr/bin/env bash
# Makes two ZIPs for Windows, whose programs need nothing installed:
#   dist/sente.zip          pbrain-sente64.exe alone, as Gomocup accepts it
#   dist/sente-players.zip  sente.exe too, with the manual and a file that opens the board
# Building them needs MinGW-w64 and `rustup target add x86_64-pc-windows-gnu`.
#
# usage: scripts/package.sh [--exe PATH] [--sente-exe PATH] [--out FILE]
#   --exe PATH        a finished pbrain-sente.exe; without --sente-exe, only the first ZIP is made
#   --sente-exe PATH  a finished sente.exe
#   --out FILE        the first ZIP; the second has -players added to that name
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Prints the little-endian number of $2 bytes at offset $1 of $exe. Past its end that is 0.
field() {
  local byte value=0 shift=0
  for byte in $(od -An -v -tu1 -j "$1" -N "$2" <"$exe" 2>/dev/null); do
    value=$((value + (byte << shift))) shift=$((shift + 8))
  done
  echo "$value"
}

# The offsets are those of the PE format's headers.
check_exe() {
  local exe=$1 pe last_section
  [[ -f $exe ]] || fail "there is no file $exe"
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
  ! grep -aqE 'lib(gcc_s_seh|winpthread)-1\.dll' -- "$exe" || fail "$exe needs a DLL of MinGW, which Windows lacks"
}

# Builds the program $1, and prints its path. The other arguments go to cargo.
build_exe() {
  build --target x86_64-pc-windows-gnu --bin "$@" ||
    fail "install MinGW-w64 and run 'rustup target add x86_64-pc-windows-gnu', or give a finished exe with --exe"
  echo "$target/x86_64-pc-windows-gnu/release/$1.exe"
}

# Makes the ZIP $1 of the other arguments, which name files in $stage.
pack() {
  (cd "$stage" && zip -q -9 -X -r sente.zip "${@:2}")
  mkdir -p -- "$(dirname -- "$1")"
  mv -- "$stage/sente.zip" "$1"
  echo "$1"
}

engine='' sente='' out=$root/dist/sente.zip
while [[ $# -gt 0 ]]; do
  case $1 in
    --exe) engine=${2:?--exe needs a path}; shift 2 ;;
    --sente-exe) sente=${2:?--sente-exe needs a path}; shift 2 ;;
    --out) out=${2:?--out needs a file name}; shift 2 ;;
    -h | --help) usage; exit ;;
    *) fail "unknown argument $1; try --help" ;;
  esac
done
command -v zip >/dev/null || fail "zip is not installed"

if [[ -z $engine ]]; then
  # Built apart from the tools, the engine cannot link SQLite.
  engine=$(build_exe pbrain-sente --no-default-features)
  [[ -n $sente ]] || sente=$(build_exe sente)
fi
players=${out%.zip}-players.zip
for exe in "$engine" ${sente:+"$sente"}; do
  check_exe "$exe"
  for zip in "$out" ${sente:+"$players"}; do
    [[ ! $zip -ef $exe && ! -d $zip ]] || fail "--out must name the ZIP, and $zip is the exe or a folder"
  done
done

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -- "$engine" "$stage/pbrain-sente64.exe"
cp "$root/LICENSE" "$stage/LICENSE.txt"
pack "$out" pbrain-sente64.exe LICENSE.txt

[[ -n $sente ]] || exit 0
cp -- "$sente" "$stage/sente.exe"
cp -R "$root/README.md" "$root/docs" "$stage"
# A double click on sente.exe would only flash its help.
printf '%s\r\n' '@"%~dp0sente.exe" board %* || pause' >"$stage/board.cmd"
pack "$players" sente.exe pbrain-sente64.exe board.cmd LICENSE.txt README.md docs
