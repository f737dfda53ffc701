mod builds;
mod check;
mod engines;
mod faults;
mod playing;
mod reports;
mod saving;

use crate::support::*;

/// No engine here is ever late, however busy the machine.
const PATIENT: &str = "--tolerance-ms 60000";

/// Two Sentes whose games depend on nothing but the command.
fn sente_match(rest: &str) -> String {
    format!(
        "match '{ENGINE}' '{ENGINE}' --nodes 1:100 --nodes 2:200 --draw-after 16 {PATIENT} --pause-ms 0 {rest}"
    )
}

/// Two stand-ins, whose games differ by their openings.
fn mock_match(first: &str, second: &str, rest: &str) -> String {
    format!("match {} {} {PATIENT} --pause-ms 0 {rest}", mock(first), mock(second))
}

fn signal(name: &str, process: u32) {
    let kill = std::process::Command::new("sh").args(["-c", &format!("kill -s {name} {process}")]).status();
    assert!(kill.unwrap().success());
}
