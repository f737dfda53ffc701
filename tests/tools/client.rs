//! The Python client of `docs/library.md`, run as it stands there.

use std::env;
use std::path::Path;
use std::process::Command;

const MANUAL: &str = include_str!("../../docs/library.md");

#[test]
fn the_python_client_prints_what_the_manual_says() {
    let (_, rest) = MANUAL.split_once("```python").expect("the manual has a Python block");
    let (program, promise) = rest.split_once("```").expect("the block ends");
    let folder = Path::new(env!("CARGO_BIN_EXE_pbrain-sente")).parent().unwrap();
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.into()].into_iter().chain(env::split_paths(&inherited))).unwrap();

    let ran =
        Command::new("python3").args(["-c", program]).env("PATH", path).output().expect("python3 is needed");

    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let printed = String::from_utf8_lossy(&ran.stdout);
    assert!(promise.contains(&format!("It prints `{}`", printed.trim())), "it printed {printed}");
}
