//! Python 3. Its build is a check of the syntax.

use std::path::Path;

use encoding_rs::UTF_8;

use super::{Launch, Plan, Project, Rules, Source, Toolchain};
use crate::sandbox::toolchain;

pub(super) const PYTHON: Rules = Rules {
    title: "Python",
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

fn plan(project: Project, python: &Toolchain, folder: &Path) -> Plan {
    let Project { entry, others, flags, is_driven, .. } = project;
    let python = Launch::new(&python.program);
    let called = others.iter().find(|source| is_driven && source.stem() == "solution");
    let check = python.clone().with(["-I", "-S", "-c", CHECK_SYNTAX]);
    let check = check.with([&called.unwrap_or(&entry).name]);
    let launch = python.with(flags).with([folder.join(&entry.name)]);
    let mut sources = Vec::from_iter(others.into_iter().chain([entry]));
    // Python takes a file for UTF-8 unless one of its first two lines says otherwise.
    let names_none =
        |source: &&mut Source| !source.text.lines().take(2).any(|line| line.contains("coding"));
    sources.iter_mut().filter(names_none).for_each(|source| source.encoding = UTF_8);
    Plan { sources, attempts: vec![check], launch, meant_for: None }
}
