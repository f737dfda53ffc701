//! An engine's command line, split without a shell.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    /// Quotes group words, as in a shell, but nothing is expanded. A program's path needs no quotes if it
    /// names a file.
    pub fn parse(text: &str) -> Result<CommandLine> {
        let text = text.trim();
        let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
        let is_path = |path: &str| path.contains(std::path::is_separator) && Path::new(path).is_file();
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

    pub fn program(&self) -> &str {
        &self.program
    }

    /// The program's name without folder or extension.
    pub fn short_name(&self) -> String {
        Path::new(&self.program).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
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
}
