//! The scripts, where there is no cargo and the programs are installed.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::support::*;

/// Its `bin` has the programs, a `cargo` that does not work and a stand-in for `zip`.
fn installed() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("bin")).unwrap();
    symlink(SENTE, sandbox.path("bin/sente")).unwrap();
    symlink(ENGINE, sandbox.path("bin/pbrain-sente")).unwrap();
    write_program(&sandbox, "bin/cargo", "exit 127");
    write_program(&sandbox, "bin/zip", r#"echo "$@" >sente.zip"#);
    sandbox
}

fn write_program(sandbox: &Sandbox, name: &str, body: &str) {
    sandbox.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

fn script(sandbox: &Sandbox, name: &str, arguments: &str) -> Ran {
    script_with(sandbox, name, arguments, &[])
}

fn script_with(sandbox: &Sandbox, name: &str, arguments: &str, variables: &[(&str, &str)]) -> Ran {
    let mut command = Command::new(format!("{}/scripts/{name}", env!("CARGO_MANIFEST_DIR")));
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    command.args(shell_words::split(arguments).unwrap()).current_dir(sandbox.path(""));
    command.env("PATH", path).env_remove("SENTE").envs(variables.iter().copied());
    finish(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn duel_finds_its_engines_among_the_flags_and_pauses_only_for_strangers() {
    let sandbox = installed();
    ["a.sh", "b.sh"].iter().for_each(|name| sandbox.write(name, MOCK));
    for (number, (arguments, names, pause)) in [
        ("--games 2 'sh a.sh sound' 'sh b.sh sound'", "a against b", 5),
        ("--gauntlet 'sh a.sh sound' --log --sprt -5,5 --games=2 'sh b.sh sound'", "a against b", 5),
        ("--games 2 -- 'sh b.sh sound'", "b against pbrain-sente", 5),
        ("--games 2", "pbrain-sente #1 against pbrain-sente #2", 0),
    ]
    .into_iter()
    .enumerate()
    {
        let flags = format!("--nodes 100 --draw-after 12 --tolerance-ms 60000 --out {number}");
        script(&sandbox, "duel.sh", &format!("{flags} {arguments}")).exits(0).says(&["2 of 2 games", names]);
        assert!(sandbox.read(&format!("{number}/match.json")).contains(&format!("\"pause_ms\": {pause},")));
    }
}

#[test]
fn the_scripts_know_which_flags_of_match_take_no_value() {
    let (help, common) = (Sandbox::new().ok("match --help").text, include_str!("../../scripts/common.sh"));
    let flags = help.lines().map(str::trim).filter(|line| line.starts_with("--"));
    let usages = flags.map(|line| line.split("  ").next().unwrap());
    let bare: Vec<&str> = usages.filter(|usage| !usage.contains(" <")).collect();
    assert!(bare.len() >= 5, "{help}");
    for usage in bare {
        assert!(common.contains(usage.split(' ').next().unwrap()), "{usage}");
    }
}

#[test]
fn sprt_takes_a_word_after_the_flags_for_the_commit() {
    script(&installed(), "sprt.sh", "--games 2 no-such-commit").exits(1).says(&["no-such-commit is not a"]);
}

/// Stands in for `sente train`. It counts its runs and saves unfinished weights, and run `STOP` is interrupted there.
const TRAINER: &str = r#"for out; do :; done
echo >>runs
echo unfinished >"$out"
[ "$(wc -l <runs)" -ne "$STOP" ] && echo finished >"$out""#;

#[test]
fn retraining_resumes_its_own_stages_and_leaves_only_a_finished_network() {
    let sandbox = installed();
    write_program(&sandbox, "bin/trainer", TRAINER);
    let retrain = |out| script_with(&sandbox, "retrain.sh", out, &[("SENTE", "trainer"), ("STOP", "5")]);
    retrain("a.net").exits(1);
    assert!(!sandbox.path("a.net").exists());
    retrain("./a.net").exits(0);
    assert_eq!(sandbox.read("a.net"), "finished\n");
    retrain("a.net").exits(0);
    sandbox.write("a.net", "another network");
    retrain("a.net").exits(1).says(&["a.net exists"]);
    assert_eq!(sandbox.read("a.net"), "another network");

    std::fs::remove_file(sandbox.path("a.net")).unwrap();
    sandbox.write("a.net.2.recipe", "other games");
    retrain("a.net").exits(1).says(&["a.net.2.net is from another recipe"]);
    sandbox.write("b.net.1.net", "another network");
    retrain("b.net").exits(1).says(&["b.net.1.net is from another recipe"]);
    assert_eq!(sandbox.read("runs").lines().count(), 6);
}

/// The headers of a console program for x86-64, with one section that ends the file.
fn windows_program() -> Vec<u8> {
    let mut bytes = vec![0; 1024];
    for (offset, field) in [
        (0, &b"MZ"[..]),
        (60, &[128]),
        (128, b"PE\0\0\x64\x86\x01"),
        (148, &[240, 0, 0x22, 0, 0x0b, 0x02]),
        (220, &[3]),
        (408, &[0, 2, 0, 0, 0, 2]),
    ] {
        bytes[offset..][..field.len()].copy_from_slice(field);
    }
    bytes
}

#[test]
fn only_a_whole_64_bit_windows_program_is_packed() {
    let sandbox = installed();
    let with = |offset: usize, field: [u8; 2]| {
        let mut bytes = windows_program();
        bytes[offset..][..2].copy_from_slice(&field);
        bytes
    };
    for (bytes, cause) in [
        (b"MZ, and some text".to_vec(), "not a Windows program"),
        (with(128, *b"NE"), "not a Windows program"),
        (with(132, [0x4c, 0x01]), "not a 64-bit"),
        (with(132, [0x64, 0xaa]), "x86-64"),
        (with(152, [0x0b, 0x01]), "not a 64-bit"),
        (with(150, [0x22, 0x20]), "library"),
        (with(220, [10, 0]), "firmware"),
        (windows_program()[..1000].to_vec(), "cut short"),
        (windows_program()[..300].to_vec(), "cut short"),
        ([windows_program(), b"libwinpthread-1.dll".to_vec()].concat(), "a DLL of MinGW"),
    ] {
        sandbox.write("a.exe", bytes);
        script(&sandbox, "package.sh", "--exe a.exe --out a.zip").exits(1).says(&[cause]);
        assert!(!sandbox.path("a.zip").exists());
    }
    sandbox.write("a.exe", windows_program());
    script(&sandbox, "package.sh", "--exe a.exe --out ./a.exe").exits(1).says(&["is the exe"]);
    script(&sandbox, "package.sh", "--exe a.exe --out a.zip").exits(0);
    assert!(sandbox.read("a.zip").contains("pbrain-sente64.exe"));
    assert!(!sandbox.path("a-players.zip").exists());
}

#[test]
fn only_the_zip_for_players_has_the_tools() {
    let (sandbox, arguments) = (installed(), "--exe a.exe --sente-exe b.exe --out a.zip");
    sandbox.write("a.exe", windows_program());
    sandbox.write("b.exe", "text");
    script(&sandbox, "package.sh", arguments).exits(1).says(&["b.exe is not a Windows program"]);
    sandbox.write("b.exe", windows_program());
    script(&sandbox, "package.sh", arguments).exits(0);
    assert_eq!(
        ["a.zip", "a-players.zip"].map(|zip| sandbox.read(zip).contains(" sente.exe ")),
        [false, true]
    );
}
