//! An engine's command line, split without a shell, and the file that it runs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute, is_separator};
use std::process::Command;

use anyhow::{Context, Result};

#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    pub(super) program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    /// Quotes group words, as in a shell, but nothing is expanded. A program's path needs no quotes if it
    /// names a file.
    pub fn parse(text: &str) -> Result<CommandLine> {
        let text = text.trim();
        let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
        let is_path = |path: &str| path.contains(is_separator) && Path::new(path).is_file();
        let (path, rest) = text.split_at(ends.rev().find(|&end| is_path(&text[..end])).unwrap_or(0));
        // On Windows a backslash separates folders and escapes nothing.
        let rest = if cfg!(windows) { rest.replace('\\', "\\\\") } else { rest.to_owned() };
        let words = shell_words::split(&rest).with_context(|| format!("cannot read the command {text:?}"))?;
        let mut words = Some(path.to_owned()).filter(|path| !path.is_empty()).into_iter().chain(words);
        Ok(CommandLine {
            program: words.next().context("an engine's command is empty")?,
            arguments: words.collect(),
        })
    }

    /// The engine's name without folder or extension: `bot` for `python3 bots/bot.py`.
    pub fn short_name(&self) -> String {
        let stem = Path::new(self.engine_word()).file_stem().unwrap_or_default();
        self.module().cloned().unwrap_or_else(|| stem.to_string_lossy().into_owned())
    }

    /// What `python3 -m` is to run.
    fn module(&self) -> Option<&String> {
        self.arguments.iter().skip_while(|&word| word != "-m").nth(1)
    }

    /// The arguments that could name the engine, which the value of a `--flag` never does.
    fn plain_arguments(&self) -> impl Iterator<Item = &String> {
        let previous = [&self.program].into_iter().chain(&self.arguments);
        let plain = self.arguments.iter().zip(previous).filter(|(_, previous)| !previous.starts_with("--"));
        plain.map(|(word, _)| word).take_while(|&word| word != "-m")
    }

    /// The word that names the engine itself. An installed program, such as `python3` or `wine`, may only be there to
    /// run another, so this is the first file that is not installed, or else the last program that is.
    fn engine_word(&self) -> &str {
        let mut engine = &self.program;
        for word in self.plain_arguments() {
            if is_installed(engine) && (Path::new(word).is_file() || is_installed(word)) {
                engine = word;
            }
        }
        engine
    }

    /// The engine's file, if the command gives its path.
    fn local_file(&self) -> Option<PathBuf> {
        let word = self.engine_word();
        let is_path = word.contains(is_separator) || word != self.program || cfg!(windows);
        absolute(word).ok().filter(|path| is_path && path.is_file())
    }

    pub fn file(&self) -> Option<PathBuf> {
        self.local_file().or_else(|| on_path(self.engine_word()))
    }

    /// Whether [`file`](CommandLine::file) may be only a launcher, whose engine is not to be found from this folder.
    pub fn may_lack_its_engine(&self) -> bool {
        let looks_like_path = |word: &str| word.contains(|c| is_separator(c) || c == '.');
        is_installed(self.engine_word())
            && self.plain_arguments().any(|word| looks_like_path(word) && !Path::new(word).exists())
    }

    /// Every path, other than the engine's own, that the arguments or these `INFO` values could mean, here or in
    /// the engine's folder. Most of them name nothing.
    pub fn possible_paths(&self, info: &[(String, String)]) -> BTreeSet<PathBuf> {
        let own = Path::new(self.engine_word());
        let folders = [Some(Path::new("")), own.parent()];
        let module = self.module().map(|module| module.replace('.', "/") + ".py");
        let words = self.arguments.iter().chain(info.iter().map(|(_, value)| value)).chain(&module);
        // A word may be `KEY=PATH`, or a whole command for a shell.
        let parts = words.flat_map(|word| {
            let value = word.split_once('=').map_or(&word[..], |(_, value)| value);
            word.split([' ', '=', ',', ';', '"', '\'']).chain([&word[..], value])
        });
        let paths = parts.flat_map(|part| folders.iter().flatten().map(move |folder| folder.join(part)));
        let plain = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
        paths.map(|path| plain(&path)).filter(|path| *path != plain(own)).collect()
    }

    /// Runs the engine in its own folder, where managers do and where it looks for its files. Paths in the
    /// command were written for our folder, so they are made absolute.
    pub fn command(&self) -> Command {
        let is_here = |folder: &Path| folder.canonicalize().ok() == Path::new(".").canonicalize().ok();
        let folder = self.local_file().and_then(|file| Some(file.parent()?.to_owned()));
        // The `engine` of `../sente engine` may or may not mean a folder of that name. Here it works as either.
        let is_bare_folder =
            |word: &str| !word.contains(|c| is_separator(c) || c == '.') && Path::new(word).is_dir();
        let is_doubtful =
            self.arguments.iter().filter_map(|word| word.rsplit('=').next()).any(is_bare_folder);
        let Some(folder) = folder.filter(|folder| !is_here(folder) && !is_doubtful) else {
            let mut command = Command::new(&self.program);
            command.args(&self.arguments);
            return command;
        };
        let is_path = self.program.contains(is_separator);
        let mut command =
            Command::new(if is_path { anchored(&self.program) } else { (&self.program).into() });
        for word in &self.arguments {
            command.arg(match word.split_once('=') {
                _ if is_our_path(word, &folder) => anchored(word),
                Some((key, value)) if is_our_path(value, &folder) => {
                    [key.into(), anchored(value)].join("=".as_ref())
                }
                _ => word.into(),
            });
        }
        command.current_dir(folder);
        command
    }
}

/// Whether the word is a program on the `PATH`, or a path or a link to one, as a virtual environment's Python is.
fn is_installed(word: &str) -> bool {
    let Ok(file) = Path::new(word).canonicalize() else { return on_path(word).is_some() };
    let namesakes = [Path::new(word), &file]
        .map(|path| on_path(&path.file_name()?.to_string_lossy())?.canonicalize().ok());
    namesakes.contains(&Some(file))
}

fn on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let names = [name.to_owned(), format!("{name}{}", std::env::consts::EXE_SUFFIX)];
    std::env::split_paths(&folders)
        .flat_map(|folder| names.clone().map(|name| folder.join(name)))
        .find(|path| path.is_file())
}

fn anchored(word: &str) -> OsString {
    absolute(word).map_or(word.into(), PathBuf::into_os_string)
}

/// Whether a word names something in our folder, or a file that the engine is to make there.
fn is_our_path(word: &str, engine_folder: &Path) -> bool {
    let path = Path::new(word);
    let is_extension = |text: &str| text.starts_with(char::is_alphabetic) && text.len() <= 5;
    let looks_like_file = !word.starts_with('-')
        && !word.contains([':', '=', ' '])
        && path.extension().is_some_and(|extension| is_extension(&extension.to_string_lossy()));
    let has_a_place =
        if word.contains(is_separator) { path.parent().is_some_and(Path::is_dir) } else { looks_like_file };
    path.is_relative() && (path.exists() || has_a_place && !engine_folder.join(path).exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_spaces_needs_no_quotes_and_nothing_is_expanded() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("my engine").display().to_string();
        std::fs::write(&program, "").unwrap();
        let expected =
            CommandLine { program: program.clone(), arguments: vec!["a b".into(), "$HOME;".into()] };
        for text in [format!("{program} 'a b' $HOME;"), format!("\"{program}\" \"a b\" $HOME;")] {
            assert_eq!(CommandLine::parse(&text).unwrap(), expected);
        }
        assert!(CommandLine::parse(" ").is_err() && CommandLine::parse("engine 'open").is_err());
    }

    #[test]
    #[cfg(unix)]
    fn an_engine_is_named_after_its_own_file_and_not_its_launcher() {
        let folder = tempfile::tempdir().unwrap();
        let bot = folder.path().join("bot.py").display().to_string();
        std::fs::write(&bot, "").unwrap();
        let link = folder.path().join("python");
        std::os::unix::fs::symlink(on_path("sh").unwrap(), &link).unwrap();
        for (text, name) in [
            (format!("sh -u '{bot}' --fast"), "bot"),
            (format!("timeout -k 1 60 env A=1 /bin/sh '{bot}' '{}'", link.display()), "bot"),
            (format!("'{}' '{bot}'", link.display()), "bot"),
            (format!("pbrain-x.exe '{bot}'"), "pbrain-x"),
            (format!("cat engine --weights '{bot}'"), "cat"),
            ("timeout 60 cat".to_owned(), "cat"),
            ("python3 -m my.bot".to_owned(), "my.bot"),
            ("sh -c 'cd a; ./b'".to_owned(), "sh"),
        ] {
            assert_eq!(CommandLine::parse(&text).unwrap().short_name(), name, "{text}");
        }
    }
}
