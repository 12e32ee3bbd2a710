//! Rust, with the standard library alone.

use super::{EXECUTABLE, Language, Launch, Plan, Project};
use crate::sandbox::toolchain;

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    toolchain: &toolchain::RUSTC,
    needs: "rustc and a linker",
    is_entry: |source, _| source.code().contains("fn main"),
    plan,
    control: "fn main() {}\n",
};

/// Overflow checks stay on, as they are under `cargo run`.
const FLAGS: &str = "--crate-name program --cap-lints allow -C opt-level=1 -C debug-assertions";

fn plan(Project { entry, mut others, tool, folder }: Project) -> Plan {
    let attempts = ["2021", "2024"].map(|edition| {
        let rustc = Launch::new(tool).with(FLAGS.split(' '));
        rustc.with(["--edition", edition, "-o", EXECUTABLE]).with([entry.argument()])
    });
    others.push(entry);
    let launch = Launch::new(folder.join(EXECUTABLE));
    Plan { sources: others, attempts: attempts.into(), launch }
}
