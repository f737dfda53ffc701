//! Finds what would lose an engine a game in a tournament. `docs/matches.md` lists the checks.

mod limits;
mod managers;
mod subject;
mod tactics;

use std::panic::resume_unwind;

use anyhow::Result;
use serde::Serialize;
pub use subject::Conditions;
use subject::{Checked, Flaw, Subject};

use crate::game::Rule;
use crate::tools::opponents::CommandLine;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Pass,
    Fail,
    /// It failed at something that tournaments do not ask for.
    Warn,
    Skip,
}

#[derive(Serialize)]
pub struct CheckResult {
    pub name: String,
    pub status: Grade,
    pub detail: String,
    /// The lines that led to a failure, marked as in a match's log.
    pub exchange: Vec<String>,
}

/// Whether `part` picks out the check of this name.
pub fn is_named(name: &str, part: &str) -> bool {
    name.to_lowercase().contains(&part.to_lowercase())
}

struct Examiner<'a, 'b> {
    subject: Subject<'a>,
    report: &'b mut dyn FnMut(CheckResult),
}

/// Reports each finding as it is made, and returns what the engine calls itself. The only error is an
/// engine that cannot be started at all.
pub fn check(
    command: CommandLine,
    conditions: &Conditions,
    report: &mut dyn FnMut(CheckResult),
) -> Result<Option<String>> {
    let mut examiner = Examiner { subject: Subject::launch(command, conditions)?, report };
    // Without these two, every other check would only find the same fault again, slowly.
    if examiner.run("start", managers::start) && examiner.run("first move", managers::first_move) {
        examiner.examine_play();
    } else {
        examiner.record(
            "the rest",
            Grade::Fail,
            Err(Flaw::Unchecked("they need an engine that moves".into())),
        );
    }
    let stray = examiner.subject.noticed.stray.take().map_or(Ok("none".to_owned()), Err);
    examiner.record("stray output", Grade::Fail, stray);
    Ok(examiner.subject.conversation.about.take())
}

impl Examiner<'_, '_> {
    fn examine_play(&mut self) {
        self.require("turn time", limits::turn_time);
        self.require("match time", limits::match_time);
        self.subject.is_reusable = self.require("second game", managers::second_game);
        let rules = &self.subject.conditions.rules;
        if self.subject.is_slow() {
            self.examine_at_once(rules);
        } else {
            self.examine_protocol();
            rules.iter().for_each(|&rule| self.examine_rule(rule));
        }
        self.require("memory", limits::memory);
        self.advise("small memory", limits::small_memory);
    }

    fn examine_protocol(&mut self) {
        self.require("END", limits::end);
        self.require("Piskvork", managers::piskvork);
        self.require("GomocupJudge", managers::gomocup_judge);
        self.require("c-gomoku-cli", managers::c_gomoku_cli);
        self.require("qpiskvork", managers::qpiskvork);
        self.advise("Yixin-Board", managers::yixin_board);
        self.require("size 20", managers::size_20);
        self.require("legal moves", tactics::legal_moves);
    }

    /// An engine that never hurries would take minutes, so each rule gets a process of its own. Time has
    /// been judged already, and they may slow each other down.
    fn examine_at_once(&mut self, rules: &[Rule]) {
        self.subject.expect_crowd(rules.len() as u32 + 1);
        std::thread::scope(|scope| {
            let spawn = |&rule| {
                let subject = self.subject.twin();
                let examine = move || {
                    let mut findings = Vec::new();
                    let mut examiner = Examiner { subject, report: &mut |finding| findings.push(finding) };
                    examiner.examine_rule(rule);
                    (examiner.subject.noticed, findings)
                };
                std::thread::Builder::new().spawn_scoped(scope, examine).ok()
            };
            let threads: Vec<_> = rules.iter().map_while(spawn).collect();
            let refused = &rules[threads.len()..];
            self.examine_protocol();
            for thread in threads {
                let (noticed, findings) = thread.join().unwrap_or_else(|panic| resume_unwind(panic));
                self.subject.noticed.merge(noticed);
                findings.into_iter().for_each(&mut *self.report);
            }
            refused.iter().for_each(|&rule| self.examine_rule(rule));
        });
    }

    fn examine_rule(&mut self, rule: Rule) {
        let topics = tactics::TOPICS.iter().filter(|topic| topic.rules.contains(&rule));
        let named = topics.map(|topic| (format!("{rule} {}", topic.name), topic));
        let wanted: Vec<_> = named.filter(|(name, _)| self.is_wanted(name)).collect();
        if wanted.is_empty() {
            return;
        }
        let usual = std::mem::replace(&mut self.subject.rule, rule);
        if let Err(flaw) = self.subject.try_rule() {
            self.record(&rule.to_string(), Grade::Fail, Err(flaw));
        } else {
            for (name, topic) in wanted {
                self.run(&name, |subject| topic.examine(subject));
            }
        }
        self.subject.rule = usual;
    }

    fn is_wanted(&self, name: &str) -> bool {
        let only = &self.subject.conditions.only;
        only.is_empty() || only.iter().any(|part| is_named(name, part))
    }

    /// Returns whether the check was run and passed.
    fn require(&mut self, name: &str, check: impl FnOnce(&mut Subject) -> Checked) -> bool {
        self.is_wanted(name) && self.run(name, check)
    }

    fn run(&mut self, name: &str, check: impl FnOnce(&mut Subject) -> Checked) -> bool {
        let verdict = check(&mut self.subject);
        self.record(name, Grade::Fail, verdict)
    }

    /// For what no tournament asks. Nothing that happens here counts against the engine elsewhere.
    fn advise(&mut self, name: &str, check: impl FnOnce(&mut Subject) -> Checked) {
        if !self.is_wanted(name) {
            return;
        }
        let noticed = std::mem::take(&mut self.subject.noticed);
        let verdict = check(&mut self.subject);
        self.record(name, Grade::Warn, verdict);
        self.subject.noticed = noticed;
        self.subject.conversation.kill();
    }

    fn record(&mut self, name: &str, failure: Grade, verdict: Checked) -> bool {
        let (status, detail, exchange) = match verdict {
            Ok(detail) => (Grade::Pass, detail, Vec::new()),
            Err(Flaw::Unchecked(reason)) => (Grade::Skip, reason, Vec::new()),
            Err(Flaw::Earlier(cause, exchange)) => (failure, cause, exchange),
            Err(Flaw::Found(cause)) => (failure, cause, self.subject.autopsy()),
            Err(Flaw::Fault(fault)) => (failure, fault.to_string(), self.subject.autopsy()),
        };
        (self.report)(CheckResult { name: name.to_owned(), status, detail, exchange });
        status == Grade::Pass
    }
}
