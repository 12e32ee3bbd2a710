//! `upload.csv` and `feedback.zip`: the grades, as the platform takes them back.

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::mem;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::names::Platform;
use super::roster::{Person, Roster};
use super::students::file_stem;
use super::table::{self, number};
use super::{Gradebook, Status, Student, matching};
use crate::text::{counted, grouped, printable};

pub(super) const SHEET: &str = "upload.csv";
pub(super) const ZIP: &str = "feedback.zip";

/// What went into the upload, and what did not.
#[derive(Debug, Default)]
pub(crate) struct Upload {
    pub(crate) summary: String,
    /// A name, and why there is no grade or no feedback for it.
    pub(crate) left_out: Vec<(String, String)>,
}

/// Gives the bytes of the sheet and of the zip too.
pub(super) fn fill_in(roster: &Roster, book: &Gradebook) -> Result<(Upload, [Vec<u8>; 2])> {
    let Roster { platform, people, grade_column, out_of: most, .. } = roster;
    let mut rows = Vec::from_iter(roster.rows.iter().map(|row| row.cells.clone()));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut filled, mut replaced, mut left_out) = (0, 0, Vec::new());
    let owners = matching::owners(roster, book.students());
    for ((student, outcome), owners) in book.rows().zip(&owners.of_students) {
        let mut leave_out = |why: &str| left_out.push((student.name.clone(), printable(why)));
        let owners = match owners {
            Ok(owners) => owners,
            Err(why) => {
                leave_out(&format!("no grade: {why}"));
                continue;
            }
        };
        let Some(score) = outcome.score.filter(|_| outcome.status != Status::Undecided) else {
            leave_out(&format!("no grade: {}", outcome.status.in_words()));
            continue;
        };
        let grade = format!("{:.2}", score / book.max_score().max(f64::MIN_POSITIVE) * most);
        let grade = if roster.has_decimal_comma { grade.replace('.', ",") } else { grade };
        for &owner in owners {
            let cells = &mut rows[people[owner].row];
            cells.resize(cells.len().max(grade_column + 1), String::new());
            if cells[*grade_column].trim().eq_ignore_ascii_case("EX") {
                leave_out("no grade: the roster says excused");
            } else {
                let old = number(&mem::replace(&mut cells[*grade_column], grade.clone()));
                replaced += u64::from(old.is_some() && old != number(&grade));
                filled += 1;
            }
        }
        match feedback_name(*platform, student, &people[owners[0]]) {
            Some(name) => {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(book.feedback(student, outcome).as_bytes())?;
            }
            None => leave_out("no feedback: Canvas takes it only for a file that it gave out"),
        }
    }
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    people.iter().for_each(|person| *bearers.entry(&person.name).or_default() += 1);
    for (Person { name, id, .. }, _) in
        people.iter().zip(owners.is_claimed).filter(|&(_, is_claimed)| !is_claimed)
    {
        let is_clear = !name.is_empty() && bearers[&**name] == 1;
        let name = if is_clear { name.clone() } else { format!("{name} ({id})") };
        left_out.push((printable(name.trim()), "no grade: no submission".to_owned()));
    }

    let mut summary = format!(
        "{SHEET}, for {platform}: {} of {} filled in under \"{}\", out of {most}",
        grouped(filled),
        counted(people.len() as u64, "row"),
        printable(roster.heading())
    );
    if replaced > 0 {
        summary += &format!("; this changes {} that the roster had", counted(replaced, "grade"));
    }
    let separator = if roster.has_semicolons { b';' } else { b',' };
    let files = [table::write(roster.opening, separator, rows)?, zip.finish()?.into_inner()];
    Ok((Upload { summary, left_out }, files))
}

/// Each platform finds the student by the numbers between the underscores.
fn feedback_name(platform: Platform, student: &Student, person: &Person) -> Option<String> {
    let entry = student.entries.iter().max_by_key(|entry| entry.upload)?;
    let is_own = entry.platform == platform;
    if platform == Platform::Canvas {
        let upload = entry.upload.filter(|_| is_own)?;
        return Some(format!("{}_{}_{upload}_feedback.txt", file_stem(&entry.owner), entry.id));
    }
    let (name, id) = if is_own { (&entry.owner, &entry.id) } else { (&person.name, &person.id) };
    let name = file_stem(&printable(name)).replace('_', " ");
    Some(format!("{name}_{id}_assignsubmission_file_/feedback.txt"))
}
