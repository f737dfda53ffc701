#!/usr/bin/env bash
# Builds the board as a static site, which any file host can serve from any path.
#   scripts/build-web.sh [FOLDER]   the default is dist/web
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
[[ $# -le 1 && ${1-} != -* ]] || { usage; exit 2; }

site=${1:-$root/dist/web}
earlier=("$site"/[0-9]*/site/sente_bg.wasm)
for file in index.html service-worker.js; do
  [[ ! -e $site/$file || -f ${earlier[0]} ]] || fail "$site/$file belongs to another site"
done
wasm=wasm32-unknown-unknown
command -v cargo >/dev/null || fail "there is no cargo on the PATH; see https://rustup.rs"
[[ -d $(rustc --print target-libdir --target $wasm) ]] || fail "Rust lacks a target; run: rustup target add $wasm"

# The stack is as large as a native main thread's.
RUSTFLAGS="${RUSTFLAGS-} -C target-feature=+simd128 -C link-arg=-zstack-size=8388608" build --package sente-web --target $wasm

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
files=$work/files
mkdir -p "$files"/{web,board/page,site}
cargo run --manifest-path "$root/Cargo.toml" --target-dir "$target" --package sente-bindgen -- \
  "$target/$wasm/release/sente_web.wasm" "$files/site"
# Only the type checker reads these.
mkdir -p "$root/bindings/web/types"
mv "$files"/site/*.d.ts "$root/bindings/web/types"
cp "$root"/src/tools/web/*.{js,css} "$files/web"
cp "$root"/src/tools/board/page/* "$files/board/page"
cp "$root"/bindings/web/site/*.js "$files/site"
echo 'export * from "../../site/host.js";' >"$files/board/page/host.js"

# A release's files lie in a folder that is named for their content, so no cache can mix two releases.
release=$(cd "$files" && find . -type f | LC_ALL=C sort | xargs cat | cksum | cut -d ' ' -f 1)
policy="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; connect-src 'self' blob:; base-uri 'none'"
sed -e "s|=\"/|=\"$release/|" -e "s|<title>|<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\" />&|" \
  "$files/board/page/index.html" >"$work/index.html"
mv "$files/site/service-worker.js" "$work/template.js"
rm "$files/board/page/index.html"
names=$(cd "$files" && find . -type f | LC_ALL=C sort | cut -c 3- | xargs)
sed -e "s|@RELEASE@|$release|" -e "s|@FILES@|$names|" "$work/template.js" >"$work/service-worker.js"

# Whatever else the folder holds, such as a host's own settings, stays.
mkdir -p "$site"
for old in "${earlier[@]}"; do
  [[ ! -f $old ]] || rm -r "${old%/site/*}"
done
mv "$files" "$site/$release"
mv "$work"/{index.html,service-worker.js} "$site"
echo "Wrote $site"
