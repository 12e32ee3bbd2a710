//! What a process and its descendants are using, by Linux's `/proc`. Elsewhere it reads as nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// A family that grows past this is not followed any further.
pub(super) const MAX_PROCESSES: usize = 128;

#[derive(Default)]
pub(super) struct Usage {
    pub(super) processes: Vec<u32>,
    /// Bytes in use, shared ones too, but without the files that are mapped.
    pub(super) memory: u64,
    /// The longest that any one thread has waited for a processor.
    pub(super) queued: Duration,
}

pub(super) fn of_family(leader: u32) -> Usage {
    let mut usage = Usage::default();
    let mut unvisited = vec![leader];
    while let Some(process) = unvisited.pop()
        && usage.processes.len() <= MAX_PROCESSES
    {
        usage.processes.push(process);
        let folder = Path::new("/proc").join(process.to_string());
        usage.memory += bytes_in_use(&folder).unwrap_or(0);
        for thread in fs::read_dir(folder.join("task")).into_iter().flatten().flatten() {
            if let [_, nanoseconds, ..] = numbers(&thread.path().join("schedstat"))[..] {
                usage.queued = usage.queued.max(Duration::from_nanos(nanoseconds));
            }
            let children = numbers(&thread.path().join("children"));
            unvisited.extend(children.into_iter().filter_map(|child| u32::try_from(child).ok()));
        }
    }
    usage
}

fn bytes_in_use(process: &Path) -> Option<u64> {
    let status = fs::read_to_string(process.join("status")).ok()?;
    let kibibytes = |field: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(field))?;
        value.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some((kibibytes("RssAnon:")? + kibibytes("RssShmem:").unwrap_or(0)) << 10)
}

fn numbers(file: &Path) -> Vec<u64> {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
