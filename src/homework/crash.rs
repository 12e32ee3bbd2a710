//! Why a program did not run to its end.

use super::judge::{Finding, Ruling};
use crate::sandbox::{Ending, RunLimits};

const MAX_QUOTED_CHARACTERS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Recursion,
    Index,
    /// A bad address, which in C may be either of the above.
    Address,
    /// It ran out of time, memory or room for output.
    Endless,
    Other,
}

/// What C, C++, Java, JavaScript, Python and Rust say, in lower case.
const SIGNS: [(Cause, &str); 4] = [
    (
        Cause::Recursion,
        "recursionerror|stackoverflow|stack overflow|stack-overflow|overflowed its stack|\
         maximum call stack",
    ),
    (
        Cause::Index,
        "indexerror|indexoutofbounds|out of bounds|out_of_range|out of range|\
         subtract with overflow|buffer-overflow",
    ),
    (Cause::Endless, "memoryerror|out of memory|bad_alloc|memory allocation of"),
    (Cause::Address, "segmentation fault|stack smashing"),
];

pub(super) fn rule(ending: Ending, errors: &str, limits: RunLimits) -> (Cause, Ruling) {
    let (usual_cause, how) = match ending {
        Ending::Timeout => {
            let reason = format!("it is still running after {} s", limits.time.as_secs_f64());
            return (Cause::Endless, Ruling::new(Finding::Timeout, reason));
        }
        Ending::OutputLimit => {
            let reason = format!("it prints more than {} KiB", limits.output >> 10);
            return (Cause::Endless, Ruling::new(Finding::OutputLimit, reason));
        }
        Ending::Signal(11) => (Cause::Address, "crashes with a segmentation fault".to_owned()),
        Ending::Signal(6) => (Cause::Address, "aborts".to_owned()),
        Ending::Signal(signal @ (7 | 10)) => {
            (Cause::Address, format!("is killed by signal {signal}"))
        }
        Ending::Signal(signal) => (Cause::Other, format!("is killed by signal {signal}")),
        // Windows ends a program that crashes with a status such as 0xC0000005.
        Ending::Exited(code @ ..-1) => (Cause::Address, format!("crashes with status {code:#X}")),
        Ending::Exited(code) => (Cause::Other, format!("exits with code {code}")),
    };
    let sign = errors.lines().rev().find_map(|line| {
        let lower = line.to_lowercase();
        let (cause, _) =
            SIGNS.iter().find(|(_, signs)| signs.split('|').any(|sign| lower.contains(sign)))?;
        Some((*cause, line))
    });
    let names_error = |line: &&str| ["Error", "Exception"].iter().any(|word| line.contains(word));
    let line = (sign.map(|(_, line)| line))
        .or_else(|| errors.lines().rfind(names_error))
        .or_else(|| errors.lines().rfind(|line| !line.trim().is_empty()));
    let is_exception = usual_cause == Cause::Other && line.is_some_and(|line| names_error(&line));
    let how = if is_exception { "crashes" } else { &how };
    let reason = match line.map(|line| line.trim_start_matches("Exception in thread \"main\" ")) {
        Some(line) => format!(
            "it {how}: {}",
            line.trim().chars().take(MAX_QUOTED_CHARACTERS).collect::<String>()
        ),
        None => format!("it {how}"),
    };
    (sign.map_or(usual_cause, |(cause, _)| cause), Ruling::new(Finding::Crash, reason))
}
