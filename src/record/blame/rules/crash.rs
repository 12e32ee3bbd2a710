//! A crash that breaks no rule of searching.

use std::path::Path;

use crate::record::Line;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Landmarks;
use crate::record::blame::outline::{Kind, has, pattern, words};
use crate::record::blame::ranges::Count;
use crate::sandbox::{Ending, Run, Source};

const MAX_QUOTED_CHARACTERS: usize = 120;

/// The innermost line of the program's own that Python's or Java's report of an error names.
fn line(errors: &str, sources: &[Source]) -> Option<Line> {
    let own_line = |frame: &str| {
        let found =
            pattern!(r#"File "([^"]+)", line (\d+)|\((\S+\.java):(\d+)\)"#).captures(frame)?;
        let (_, [name, number]) = found.extract();
        let name = Path::new(name);
        let is_named = |source: &Source| source.name.file_name() == name.file_name();
        // A Java file is renamed after its class.
        let class = name.file_stem().filter(|_| frame.contains(".java:") && !frame.contains('/'));
        let class = class.map(|class| format!("class {}", class.to_string_lossy()));
        let has_class = |source: &Source| class.as_ref().is_some_and(|it| source.text.contains(it));
        let file = sources.iter().position(is_named).or(sources.iter().position(has_class))?;
        Some(Line { file: file.try_into().ok()?, number: number.parse().ok()? })
    };
    let mut lines = errors.lines().filter_map(own_line);
    if errors.contains("Traceback") { lines.next_back() } else { lines.next() }
}

/// `None` if no error ended the program. A charge has no lines if the place tells nothing.
pub(in crate::record::blame) fn crash(
    source: &Landmarks,
    run: &Run,
    sources: &[Source],
) -> Option<Charge> {
    let errors = String::from_utf8_lossy(&run.stderr);
    // Python goes on to report errors in shutting down, which may be those of our own copy.
    let errors = errors.split("Exception ignored").next().unwrap_or_default();
    let line = line(errors, sources).filter(|_| run.ending != Ending::Exited(0))?;
    let error = errors.lines().rfind(|line| has!(line, r"^\S*(Error|Exception)\b"));
    let Some(error) = error.filter(|error| !has!(error, "Recursion|StackOverflow|Memory")) else {
        return Some(Charge::default());
    };
    let error = error.trim_start_matches("Exception in thread \"main\" ");
    let quoted = error.trim_start_matches("java.lang.").chars().take(MAX_QUOTED_CHARACTERS);
    let story =
        format!("The program crashes: {}.", String::from_iter(quoted).trim_end_matches('.'));

    let around = source.outline.at(line).rev().filter(|_| has!(error, "Index|NoSuchElement|EOF"));
    let loops = around.filter(|piece| piece.kind == Kind::Loop { is_counted: true });
    let (long, loops): (Vec<_>, Vec<_>) =
        loops.partition(|head| Count::of(head).is_some_and(|count| count.surplus() > 0));
    let on_line = source.outline.at(line).filter(|piece| piece.line == line);
    let mut made = source.settings(&Vec::from_iter(on_line.flat_map(|piece| words(piece.text))));
    made.retain(|piece| piece.line != line && has!(error, "Index|Key|Null|None|Type"));
    made.sort_by_key(|piece| !piece.text.contains(['*', '[']));
    let charge = Charge::lead()
        .on_first(long, "It is in this loop, which has more turns than its limit.")
        .add([line], "It stops on this line.")
        .on_first(
            loops.into_iter().filter(|head| !source.is_in_search(head)),
            "This loop counts for it.",
        )
        .on(made, "This line makes something that it uses.");
    Some(charge.because(story))
}
