//! A proof's file: reading it, checking it on all cores, and the bytes to save under a name.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::game::Rows;
use crate::solve::{Claim, Judge, Proof, ProofError, packed, verify};
use crate::tools::files::{read_bytes, sealable_sgf};
use crate::tools::jobs::run_jobs;
use crate::tools::load::read_standard_input;

/// About 40 MB.
const MOST_SGF_MOVES: usize = 5_000_000;

pub struct ProofFile {
    name: String,
    /// For the points in a message.
    rows: Rows,
    /// SGF is checked as it is read, and a packed proof is not.
    pub proof: Proof,
    pub is_packed: bool,
}

impl ProofFile {
    /// `-` is standard input.
    pub fn read(path: &Path, rows: Rows) -> Result<ProofFile> {
        let (name, bytes) = match path.as_os_str() == "-" {
            true => ("standard input".to_owned(), read_standard_input()?),
            false => (path.display().to_string(), read_bytes(path)?),
        };
        ensure!(!bytes.is_empty(), "{name} is empty");
        let is_packed = bytes.starts_with(packed::MARK);
        let proof = match is_packed {
            true => packed::read(&bytes).map(Proof::believing),
            false => verify(&encoding_rs::UTF_8.decode(&bytes).0),
        };
        Ok(ProofFile { proof: proof.map_err(|error| rejection(&name, &error, rows))?, name, rows, is_packed })
    }

    pub fn rejection(&self, error: &ProofError) -> anyhow::Error {
        rejection(&self.name, error, self.rows)
    }
}

fn rejection(name: &str, error: &ProofError, rows: Rows) -> anyhow::Error {
    anyhow!("{name} is rejected: {}", error.describe(rows))
}

/// Has each thread's judge check parts of the claim. `report` is told how many are done, and of how many.
pub fn check(claim: &Claim, threads: usize, mut report: impl FnMut(usize, usize)) -> Result<(), ProofError> {
    let size = claim.game.size();
    let parts = Judge::new(claim).divide(&claim.tree).map_err(|failure| failure.at(0, size))?;
    let new_worker = || {
        let mut judge = Judge::new(claim);
        move |part| judge.check_part(part)
    };
    let (mut done, mut flaw) = (0, None);
    let collect = |verdict: Result<(), _>| {
        flaw = verdict.err();
        done += usize::from(flaw.is_none());
        report(done, parts.len());
        Ok(flaw.is_none())
    };
    run_jobs(threads, parts.iter(), new_worker, collect).ok();
    if let Some(failure) = flaw {
        return Err(failure.at(0, size));
    }
    assert_eq!(done, parts.len(), "every part must be checked");
    Ok(())
}

pub fn is_packed_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("proof"))
}

pub fn proof_bytes(proof: &Proof, path: &Path) -> Result<Vec<u8>> {
    if is_packed_name(path) {
        let bytes = proof.to_packed();
        packed::read(&bytes).map_err(|error| anyhow!("the proof could not be read back: {error}"))?;
        return Ok(bytes);
    }
    let (sgf, moves) = proof.written(MOST_SGF_MOVES);
    ensure!(
        moves <= MOST_SGF_MOVES,
        "the proof has over {MOST_SGF_MOVES} moves as SGF; end the name in .proof"
    );
    Ok(sealable_sgf(&sgf).into_bytes())
}
