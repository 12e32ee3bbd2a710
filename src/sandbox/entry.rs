//! Which of the submitted files the program starts in.

use std::path::PathBuf;

use super::{BuildFailure, Language, Source, SubmittedFile, failure};

fn is_entry(source: &Source, all: &[Source]) -> bool {
    source.language().is_some_and(|language| language.is_entry(source, all))
}

fn is_helper(source: &Source) -> bool {
    let stem = source.stem().to_lowercase();
    ["test", "gen", "setup", "__init__"].iter().any(|word| stem.contains(word))
}

/// How many of these could be a submission alone, if a folder or a zip file is taken for one.
pub(crate) fn count_programs(files: &[SubmittedFile]) -> usize {
    let code = files.iter().filter(|file| file.is_code());
    let sources = Vec::from_iter(code.filter_map(|file| Source::read(file).ok()));
    sources.iter().filter(|source| is_entry(source, &sources) && !is_helper(source)).count()
        + files.iter().filter(|file| file.is_zip() || file.path.is_dir()).count()
}

fn listed<'a>(names: impl Iterator<Item = &'a PathBuf>) -> String {
    let names: Vec<_> = names.take(10).map(|name| name.to_string_lossy()).collect();
    names.join(", ")
}

/// Gives the source that the program starts in, and those that it may use.
pub(super) fn choose(
    files: &[SubmittedFile],
    sources: Vec<Source>,
    favoured: &[&str],
) -> Result<(Language, Source, Vec<Source>), BuildFailure> {
    let (mut entries, mut others): (Vec<_>, Vec<_>) =
        sources.iter().cloned().partition(|source| is_entry(source, &sources));
    let rank = |source: &Source| likeness_to_main(source, favoured);
    if entries.is_empty() {
        // A driver will call it, or else the compiler will say what is missing.
        let candidates = (0..others.len()).rev().filter(|&at| others[at].language().is_some());
        let likeliest = candidates.max_by_key(|&at| rank(&others[at]));
        entries.extend(likeliest.map(|at| others.remove(at)));
    }
    let best = entries.iter().map(rank).max();
    let (mut best, rivals): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| Some(rank(entry)) == best);
    if best.iter().any(|entry| entry.text != best[0].text) {
        let names = listed(best.iter().map(|entry| &entry.name));
        return failure(format!("there are several programs ({names}); name one of them main"));
    }
    let Some((language, entry)) = best.pop().and_then(|entry| Some((entry.language()?, entry)))
    else {
        let found = listed(files.iter().map(|file| &file.name));
        let found = if found.is_empty() { "nothing" } else { &found };
        return failure(format!("there is no .c, .cpp, .java, .py or .rs file; found {found}"));
    };
    // Only in C can two files that have a `main` not be parts of one program.
    others.extend(rivals.into_iter().filter(|rival| !rival.is_c_like()));
    Ok((language, entry, others))
}

fn likeness_to_main(source: &Source, favoured: &[&str]) -> impl Ord + Copy + use<> {
    let stem = source.stem().to_lowercase();
    let is_favoured = favoured.iter().any(|word| stem.contains(word));
    (
        !source.text.trim().is_empty(),
        stem.trim_matches('_') == "main",
        !is_helper(source),
        is_favoured,
    )
}
