# shellcheck shell=bash
# What the scripts share. Source it; do not run it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target = /* ]] || target=$PWD/$target

# Builds the working tree in release mode; the arguments go to cargo.
build() {
  cargo build --release --manifest-path "$root/Cargo.toml" --target-dir "$target" "$@" >&2
}

# Prints the comment at the top of the calling script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# Prints its arguments as one engine command for `sente match`, which splits words as a shell does.
engine_command() {
  local word quote="'\\''"
  for word; do printf "'%s' " "${word//\'/$quote}"; done
}

# Sorts arguments for `sente match` into the arrays `flags`, with their values, and `operands`.
split_arguments() {
  flags=() operands=()
  while (($#)); do
    case $1 in
      -h | --help) usage; exit ;;
      --) operands+=("${@:2}"); return ;;
      --*=* | --gauntlet | --json | --swap2 | --watch) flags+=("$1") ;;
      -*)
        flags+=("$1")
        # The value of --log may be left out.
        if (($# > 1)) && [[ $1 != --log || $2 != -* ]]; then
          flags+=("$2")
          shift
        fi
        ;;
      *) operands+=("$1") ;;
    esac
    shift
  done
}

# Runs `$SENTE train` with the arguments after the first two. It saves weights to the second after every epoch, so they
# get the first as their name only once they are finished.
train_to() {
  local finished=$1 part=$2
  "$SENTE" train "${@:3}" --out "$part"
  mv -- "$part" "$finished"
  rm -f -- "$(dirname -- "$part")/.$(basename -- "$part").seal"
}

fail() {
  echo "error: $1" >&2
  exit 1
}

cores() {
  getconf _NPROCESSORS_ONLN
}
