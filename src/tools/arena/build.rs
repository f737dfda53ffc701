//! Which build of an engine played: its program, and the files that its command and settings name, such as
//! weights. Games of two builds must never make one Elo figure.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::record::printable;
use crate::tools::files::checksum;
use crate::tools::opponents::{BrainSettings, CommandLine};

/// Fingerprints, as they were when the engine's process was started. The first release kept none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// Of the engine's own file.
    #[serde(default)]
    pub fingerprint: Option<String>,
    /// A file has none if it is empty or was written during the game, for then it is the engine's output.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, Option<String>>,
}

impl Build {
    /// Adds what a later game tells. The first game to mention a file decides whether it is an output.
    pub fn learn(&mut self, later: &Build) {
        self.fingerprint = self.fingerprint.take().or(later.fingerprint.clone());
        for (name, fingerprint) in &later.files {
            self.files.entry(name.clone()).or_insert(fingerprint.clone());
        }
    }

    /// The name of a file whose content differs in the two.
    pub fn difference(&self, other: &Build, settings: &BrainSettings) -> Option<String> {
        let differ = |a: &Option<String>, b: &Option<String>| a.is_some() && b.is_some() && a != b;
        if differ(&self.fingerprint, &other.fingerprint) {
            let file = program(settings).map(|file| file.display().to_string());
            return Some(printable(file.as_ref().unwrap_or(&settings.command)));
        }
        let mut files = self.files.iter();
        let changed =
            files.find(|&(name, own)| other.files.get(name).is_some_and(|other| differ(own, other)));
        changed.map(|(name, _)| printable(name))
    }

    /// Those of the same files that can be found from this folder, as they are now.
    pub fn found(&self, settings: &BrainSettings) -> Build {
        let build = self.now(settings, None);
        let is_own = CommandLine::parse(&settings.command).is_ok_and(|line| !line.may_lack_its_engine());
        Build { fingerprint: build.fingerprint.filter(|_| is_own), ..build }
    }

    /// The same files as they are now. One that cannot be read has the fingerprint `if_missing`.
    pub fn now(&self, settings: &BrainSettings, if_missing: Option<&str>) -> Build {
        let read = |path: Option<PathBuf>| path.and_then(fingerprint).or(if_missing.map(Into::into));
        let inputs = self.files.iter().filter(|(_, known)| known.is_some());
        Build {
            fingerprint: read(program(settings)),
            files: inputs.map(|(name, _)| (name.clone(), read(Some(name.into())))).collect(),
        }
    }
}

/// An engine's files, as they were just before its process was started.
#[derive(Clone, Default)]
pub struct Snapshot {
    fingerprint: Option<String>,
    files: Vec<(PathBuf, Option<Stamp>, Option<String>)>,
}

impl Snapshot {
    pub fn take(command: &CommandLine, settings: &BrainSettings) -> Snapshot {
        let paths = command.possible_paths(&settings.info);
        // An engine may buffer its log until it exits, so that no game shows it to be an output.
        let paths = paths.into_iter().filter(|path| path.extension().is_none_or(|ending| ending != "log"));
        let look = |path: PathBuf| {
            let stamp = stamp(&path);
            let fingerprint = stamp.filter(|&(length, _)| length > 0).and_then(|_| fingerprint(&path));
            (path, stamp, fingerprint)
        };
        Snapshot { fingerprint: command.file().and_then(fingerprint), files: paths.map(look).collect() }
    }

    /// For a game that has just ended.
    pub fn build(&self) -> Build {
        let files = self.files.iter().filter_map(|(path, before, fingerprint)| {
            let after = stamp(path);
            before.or(after)?;
            Some((path.to_str()?.to_owned(), fingerprint.clone().filter(|_| after == *before)))
        });
        Build { fingerprint: self.fingerprint.clone(), files: files.collect() }
    }
}

/// The length of a regular file, and when it was last written.
type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn program(settings: &BrainSettings) -> Option<PathBuf> {
    CommandLine::parse(&settings.command).ok()?.file()
}

/// The length and checksum of a regular file.
fn fingerprint(path: impl AsRef<Path>) -> Option<String> {
    let (length, _) = stamp(path.as_ref())?;
    Some(format!("{length}-{:08x}", checksum(0, File::open(path).ok()?.take(length)).ok()?))
}
