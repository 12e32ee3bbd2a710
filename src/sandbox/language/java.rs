//! Java, whatever the files and packages are called.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use encoding_rs::UTF_8;
use regex::Regex;

use super::{Language, Launch, Plan, Project, Source};
use crate::sandbox::toolchain;

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    toolchain: &toolchain::JAVAC,
    needs: "a JDK (javac)",
    is_entry: |source, _| Outline::of(source).main_class.is_some(),
    plan,
    control: "class Main { public static void main(String[] arguments) {} }\n",
};

/// A quick start, and few threads.
const RUNTIME_FLAGS: &str = "-Xms16m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData";
const JAVAC_FLAGS: &str = "-encoding UTF-8 -nowarn -proc:none -d .";
const RUNTIME_BYTES: u64 = 256 << 20;

#[derive(Default)]
struct Outline {
    /// With a closing dot, or empty.
    package: String,
    public_class: Option<String>,
    /// Without its package, and with `$` before a nested class.
    main_class: Option<String>,
}

impl Outline {
    fn of(source: &Source) -> Self {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"[\w$.]+|[{};(]").expect("the pattern is valid"));
        let code = source.code();
        let tokens: Vec<&str> = TOKEN.find_iter(&code).map(|token| token.as_str()).collect();
        let mut outline = Self::default();
        // For each open brace, the class that it opens, if any.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for start in 0..tokens.len() {
            match tokens[start..] {
                ["package", name, ..] => outline.package = format!("{name}."),
                ["public", ..] => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(", ..] => {
                    declared = Some(name);
                    if is_public && open.is_empty() {
                        outline.public_class = Some(name.to_owned());
                    }
                }
                ["void", "main", "(", ..] => {
                    let class = open.iter().flatten().copied().collect::<Vec<_>>().join("$");
                    if outline.main_class.is_none() || outline.public_class.as_ref() == Some(&class)
                    {
                        outline.main_class = Some(class);
                    }
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => {
                    open.pop();
                    is_public = false;
                }
                _ => {}
            }
        }
        outline
    }
}

/// javac insists that a file is named after its public class.
fn renamed(source: Source) -> Source {
    let Some(class) = Outline::of(&source).public_class else { return source };
    Source { name: source.name.with_file_name(class + ".java"), ..source }
}

fn plan(Project { entry, others, tool, folder }: Project) -> Plan {
    let Outline { package, main_class, .. } = Outline::of(&entry);
    let others = others.into_iter().filter(|source| source.has_extension(JAVA.extensions));
    let mut names = BTreeSet::new();
    let mut sources: Vec<Source> = [entry].into_iter().chain(others).map(renamed).collect();
    sources.retain(|source| names.insert(source.name.clone()));
    let files: Vec<PathBuf> = sources.iter().map(Source::argument).collect();

    // It prints in the encoding that it was saved in, as on its author's machine.
    let saved_in = sources.iter().map(|source| source.encoding).find(|&own| own != UTF_8);
    let encoding = format!("encoding={}", saved_in.unwrap_or(UTF_8).name());
    sources.iter_mut().for_each(|source| source.encoding = UTF_8);

    let javac = Launch::new(tool).with(RUNTIME_FLAGS.split(' ').map(|flag| format!("-J{flag}")));
    let javac = javac.with(JAVAC_FLAGS.split(' '));
    let mut attempts = vec![javac.clone().with(&files)];
    if files.len() > 1 {
        // Only the files that the program uses: the others may be drafts, or tests that need JUnit.
        let root = files[0].ancestors().nth(1 + package.matches('.').count());
        let root = folder.join(root.unwrap_or(folder));
        attempts.push(javac.with(["-sourcepath"]).with([&root, &files[0]]));
    }

    // Since Java 25, `main` needs no class around it.
    let class = main_class.filter(|class| !class.is_empty()).unwrap_or_else(|| sources[0].stem());
    let java = Launch::new(tool.with_file_name("java"))
        .with(RUNTIME_FLAGS.split(' '))
        .with([format!("-Dfile.{encoding}"), format!("-Dstdout.{encoding}")])
        .with(["-Djava.io.tmpdir=.", "-cp"])
        .with([folder])
        .with([package + &class]);
    let launch = Launch { is_java: true, runtime_memory: RUNTIME_BYTES, ..java };
    Plan { sources, attempts, launch }
}
