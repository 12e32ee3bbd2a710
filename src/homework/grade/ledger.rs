//! `ledger.json`: what one run has to tell the next.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Student;
use super::rulings::{self, Ruling};
use super::scheme::Case;
use crate::files::write_whole;
use crate::text;

const FILE: &str = "ledger.json";
const VERSION: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    version: u32,
    /// The fingerprint of each student's files, as last graded.
    submissions: BTreeMap<String, String>,
    /// For each student and ruling, the fingerprint of the files that it was made on.
    rulings: BTreeMap<String, BTreeMap<String, String>>,
    /// The SHA-1 of each file that we wrote for the platform.
    pub(super) uploads: BTreeMap<String, String>,
}

impl Ledger {
    /// Without it no grade is lost, so a damaged one counts as none.
    pub(super) fn open(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
        Self { version: VERSION, ..serde_json::from_str(&text::decode(&bytes)).unwrap_or_default() }
    }

    pub(super) fn save(&self, folder: &Path) -> Result<()> {
        write_whole(&folder.join(FILE), (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    /// Notes a student's files, and warns of each ruling that was made on others. A ruling that is
    /// new to us was made on those that were graded last.
    pub(super) fn enter(
        &mut self,
        student: &Student,
        files: String,
        rulings: &[Ruling],
        cases: &[Case],
    ) -> Vec<String> {
        let name = &student.name;
        let last = self.submissions.insert(name.clone(), files.clone()).unwrap_or(files.clone());
        let known = self.rulings.remove(name).unwrap_or_default();
        let mut warnings = Vec::new();
        for Ruling { line, case, points, note } in rulings {
            let ruling = format!("{},{points},{note}", case.map_or("", |case| &cases[case].name));
            let made_on = known.get(&ruling).unwrap_or(&last).clone();
            if made_on != files {
                warnings.push(format!(
                    "{}, line {line}: the submission of {name} has changed since this ruling, \
                     which still counts; remove the line, or change its note to confirm it",
                    rulings::FILE
                ));
            }
            self.rulings.entry(name.clone()).or_default().insert(ruling, made_on);
        }
        warnings
    }
}
