#!/usr/bin/env bash
# Tests the NEON kernels on another processor: that they give the portable integers, and the known count of `sente bench`.
# It needs qemu-user, gcc-aarch64-linux-gnu and `rustup target add aarch64-unknown-linux-gnu`. On ARM, `cargo test` does the same.
#
# usage: scripts/test-arm.sh
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

(($# == 0)) || { usage; exit; }
arm=aarch64-unknown-linux-gnu
[[ -d $(rustc --print target-libdir --target $arm) ]] || fail "run 'rustup target add $arm'"
command -v aarch64-linux-gnu-gcc >/dev/null || fail "gcc-aarch64-linux-gnu is not installed"
command -v qemu-aarch64 >/dev/null || fail "qemu-user is not installed"

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
cargo test --manifest-path "$root/Cargo.toml" --target-dir "$target" --target $arm --lib \
  --no-default-features --features session -- simd:: eval:: engine::bench::
