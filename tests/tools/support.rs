use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const SENTE: &str = env!("CARGO_BIN_EXE_sente");
pub const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-sente");

/// A scratch folder to run commands in.
pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    /// Standard output, then standard error.
    pub text: String,
    stdout: Vec<u8>,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    /// For waiting on a file that may not exist yet.
    pub fn read_so_far(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `sente`, run here and without the settings of whoever runs the tests.
    pub fn command(&self) -> Command {
        let mut command = Command::new(SENTE);
        command.current_dir(self.0.path()).env_remove("SENTE_ROWS").env_remove("SENTE_STORE");
        command
    }

    /// Starts `sente` with these arguments, split as a shell would, and this as its whole input.
    pub fn start(&self, arguments: &str, input: &str) -> Child {
        let mut command = self.command();
        command.args(shell_words::split(arguments).unwrap());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It may have refused its arguments and gone already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child
    }

    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        finish(self.start(arguments, input))
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        self.run(arguments, "").exits(0)
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        self.run(arguments, "").exits(1).says(&[cause]);
    }
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout.clone(), output.stderr].concat()).unwrap();
    Ran { code: output.status.code(), text, stdout: output.stdout }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}", self.text);
        self
    }

    /// The phrases must appear in this order.
    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Ran {
        let mut rest = self.text.as_str();
        for phrase in phrases {
            let Some((_, after)) = rest.split_once(phrase) else {
                panic!("{phrase:?} is missing from:\n{}", self.text)
            };
            rest = after;
        }
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}

/// Renju on 6x5, the same from the top and the bottom. Black is to move, and both empty points make an overline.
pub const ONLY_FOULS_LEFT: &str = "a1c3b1e4c1a2e1e2f1b2a5b4b5d2c5d4e5f2f5a4c2b3c4f4d3f3e3a3";

pub const MOCK: &str = include_str!("mock-engine.sh");

/// The command of a stand-in engine; see `mock-engine.sh` for the modes.
pub fn mock(mode: &str) -> String {
    format!("\"sh '{}/tests/tools/mock-engine.sh' {mode}\"", env!("CARGO_MANIFEST_DIR"))
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
