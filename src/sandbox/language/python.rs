//! Python 3. Its build is a check of the syntax.

use super::{Language, Launch, Plan, Project, Source};
use crate::sandbox::toolchain;

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    toolchain: &toolchain::PYTHON,
    needs: "Python 3",
    is_entry,
    plan,
    control: "print()\n",
};

const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// A program is a file that no other file imports, its tests aside.
fn is_entry(source: &Source, all: &[Source]) -> bool {
    let module = source.stem();
    let imports_it = |line: &str| {
        let mut words = line.split([' ', '\t', ',', '.']).filter(|word| !word.is_empty());
        matches!(words.next(), Some("import" | "from")) && words.any(|word| word == module)
    };
    !all.iter()
        .filter(|other| other.name != source.name && !other.stem().contains("test"))
        .any(|other| other.text.lines().any(imports_it))
}

fn plan(Project { entry, others, tool, folder }: Project) -> Plan {
    let check = Launch::new(tool).with(["-I", "-S", "-c", CHECK_SYNTAX]).with([&entry.name]);
    let launch = Launch::new(tool).with([folder.join(&entry.name)]);
    let sources = others.into_iter().chain([entry]).collect();
    Plan { sources, attempts: vec![check], launch }
}
