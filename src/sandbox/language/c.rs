//! C and C++, as a first course writes them.

use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use super::{EXECUTABLE, HEADERS, Language, Launch, Plan, Project, Source};
use crate::sandbox::toolchain;

pub(super) const C: Language = Language {
    name: "C",
    extensions: &["c"],
    toolchain: &toolchain::C,
    needs: "gcc or clang",
    is_entry,
    plan: |project| plan(project, C_FLAGS, &C_DIALECTS),
    control: "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n",
};

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    toolchain: &toolchain::CPP,
    needs: "g++ or clang++",
    is_entry,
    plan: |project| plan(project, "-fpermissive", &CPP_DIALECTS),
    control: "#include <iostream>\nint main() { std::cout << 1; }\n",
};

/// Not optimised: that is how its author tried it, and a crash stays a crash.
const FLAGS: &str = "-O0 -w -pipe -pthread -Dscanf_s=scanf -Dprintf_s=printf -idirafter .windows";

/// What older compilers let pass.
const C_FLAGS: &str = "-fcommon -fgnu89-inline -Wno-implicit-function-declaration \
    -Wno-implicit-int -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type \
    -Wno-return-mismatch";

/// C23 forbids a `bool` of one's own, and nothing before it has one built in.
const C_DIALECTS: [&str; 2] = ["-std=gnu11", "-std=gnu2x -include stdbool.h"];
const CPP_DIALECTS: [&str; 3] = ["-std=gnu++17", "-std=gnu++2b", "-std=gnu++11"];

const WINDOWS_HEADERS: [(&str, &str); 3] = [
    (".windows/conio.h", include_str!("headers/conio.h")),
    (".windows/windows.h", include_str!("headers/windows.h")),
    (".windows/Windows.h", "#include \"windows.h\"\n"),
];

static MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bmain\s*\(").expect("the pattern is valid"));
static VOID_MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bvoid(?<name>\s+main\s*\()").expect("the pattern is valid"));

pub(super) fn is_c_like(source: &Source) -> bool {
    source.has_extension(C.extensions) || source.has_extension(CPP.extensions)
}

fn is_entry(source: &Source, all: &[Source]) -> bool {
    all.len() == 1 || MAIN.is_match(&source.code())
}

fn plan(project: Project, flags: &str, dialects: &[&str]) -> Plan {
    let Project { mut entry, others, tool, folder } = project;
    let exit_code_is_noise = VOID_MAIN.is_match(&entry.code());
    if exit_code_is_noise && entry.has_extension(CPP.extensions) {
        entry.text = VOID_MAIN.replace_all(&entry.text, "int$name").into_owned();
    }

    let is_included = |source: &Source| {
        let quoted = format!("{}\"", source.name.file_name().unwrap_or_default().display());
        let includes = |line: &str| line.trim_start().starts_with('#') && line.contains(&quoted);
        others.iter().chain([&entry]).any(|other| other.text.lines().any(includes))
    };
    let parts = others.iter().filter(|source| is_c_like(source) && !is_included(source));
    let units: Vec<PathBuf> = [&entry].into_iter().chain(parts).map(Source::argument).collect();
    let headers = others.iter().filter(|source| source.has_extension(&HEADERS));
    let includes: Vec<PathBuf> = headers
        .flat_map(|header| ["-idirafter".into(), folder.join(&header.name).with_file_name("")])
        .collect();
    let attempt = |dialect: &str, units: &[PathBuf]| {
        let flags = [dialect, FLAGS, flags].into_iter().flat_map(|flags| flags.split(' '));
        Launch::new(tool).with(flags).with(&includes).with(units).with(["-o", EXECUTABLE, "-lm"])
    };
    let mut attempts: Vec<Launch> =
        dialects.iter().map(|dialect| attempt(dialect, &units)).collect();
    if units.len() > 1 {
        // The other files may be drafts.
        attempts.push(attempt(dialects[0], &units[..1]));
    }

    let mut sources = others;
    sources.push(entry);
    if sources.iter().any(uses_windows_header) {
        sources.extend(WINDOWS_HEADERS.map(|(name, text)| Source::new(name, text)));
    }
    let launch = Launch { exit_code_is_noise, ..Launch::new(folder.join(EXECUTABLE)) };
    Plan { sources, attempts, launch }
}

fn uses_windows_header(source: &Source) -> bool {
    ["conio.h", "windows.h", "Windows.h"].iter().any(|header| source.text.contains(header))
}
