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

cores() {
  getconf _NPROCESSORS_ONLN
}
