//! A crash that breaks no rule of searching.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::input::looks_odd;
use super::landmarks::{Landmarks, has};
use super::outline::{Kind, words};
use super::{Charge, Watch};
use crate::record::Line;
use crate::sandbox::{Ending, Run, Source};

const MAX_QUOTED_CHARACTERS: usize = 120;

/// Python goes on to report errors in shutting down, which may be those of our own copy.
fn first_errors(run: &Run) -> String {
    let errors = String::from_utf8_lossy(&run.stderr);
    errors.split("Exception ignored").next().unwrap_or_default().to_owned()
}

/// The innermost line of the program's own that Python's or Java's report of an error names.
pub(super) fn line(run: &Run, sources: &[Source]) -> Option<Line> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"File "([^"]+)", line (\d+)|\((\S+\.java):(\d+)\)"#)
            .expect("the pattern is valid")
    });
    let errors = first_errors(run);
    let mut lines = FRAME.captures_iter(&errors).filter_map(|frame| {
        let (_, [name, number]) = frame.extract();
        let file = sources
            .iter()
            .position(|source| source.name.file_name() == Path::new(name).file_name());
        // A Java file is renamed after its class.
        let is_renamed = sources.len() == 1
            && name.ends_with(".java")
            && errors.lines().any(|line| {
                line.contains(&frame[0])
                    && !line.contains("java.base")
                    && !line.contains("azetrace")
            });
        Some(Line {
            file: file.or(is_renamed.then_some(0))?.try_into().ok()?,
            number: number.parse().ok()?,
        })
    });
    if errors.contains("Traceback") { lines.last() } else { lines.next() }
        .filter(|_| run.ending != Ending::Exited(0))
}

pub(super) fn charge(source: &Landmarks, watch: &Watch, sources: &[Source]) -> Option<Charge> {
    let line = line(&watch.run, sources)?;
    let errors = first_errors(&watch.run);
    let error = errors.lines().rfind(|line| has!(line, r"^\S*(Error|Exception)\b"))?;
    let error =
        error.trim_start_matches("Exception in thread \"main\" ").trim_start_matches("java.lang.");
    let quoted = String::from_iter(error.chars().take(MAX_QUOTED_CHARACTERS));
    let charge = Charge { is_unsure: true, ..Charge::default() };
    if has!(error, "Recursion|StackOverflow|Memory") {
        return None;
    }
    let quoted = quoted.trim_end_matches('.');
    let loops =
        source.outline.at(line).rev().filter(|piece| piece.kind == Kind::Loop { is_counted: true });
    let mut loops = Vec::from_iter(loops.filter(|_| has!(error, "Index|NoSuchElement|EOF")));
    loops.sort_by_key(|head| !looks_odd(head));
    let on_line = source.outline.at(line).filter(|piece| piece.line == line);
    let mut made = source.settings(&Vec::from_iter(on_line.flat_map(|piece| words(piece.text))));
    made.retain(|piece| piece.line < line && has!(error, "Index|Key|Null|None|Type"));
    made.reverse();
    let overshoots =
        loops.first().copied().filter(|head| has!(head.packed(), r"=0;\w+<=|range\(\w+\+1\)"));
    let charge = charge.on(overshoots, &format!("The program crashes within this loop, which counts from 0 up to and including its limit: {quoted}."));
    let charge = charge.add([line], &format!("The program crashes on this line: {quoted}."));
    let charge =
        charge.on(loops.into_iter().take(1), "This loop decides how far that line counts.");
    Some(charge.on(made, "This line makes something that it uses."))
}
