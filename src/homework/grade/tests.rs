//! Properties of the readers of rosters and rulings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::roster::{Roster, Wanted};
use super::{rulings, table};

const WANTED: Wanted = Wanted { column: None, title: "" };
const TEXT: &str = "[A-Za-zé张][A-Za-zé张,;'\"|.-]{0,8}";

/// How a spreadsheet saved a table.
#[derive(Clone, Debug)]
struct Saved {
    separator: u8,
    line_end: &'static str,
    title: &'static str,
}

impl Saved {
    fn text(&self, rows: Vec<Vec<String>>) -> String {
        let rows = String::from_utf8(table::write("", self.separator, rows).unwrap()).unwrap();
        (self.title.to_owned() + &rows).replace('\n', self.line_end)
    }

    fn number(&self, quarters: u32) -> String {
        let mark = if self.separator == b';' { "," } else { "." };
        (f64::from(quarters) / 4.0).to_string().replace('.', mark)
    }
}

fn saved() -> impl Strategy<Value = Saved> {
    let one_of = |choices: &[&'static str]| prop::sample::select(choices.to_vec());
    (one_of(&[",", ";", "\t"]), one_of(&["\n", "\r\n", "\r", "\n\n"]), one_of(&["", "Week 3\n\n"]))
        .prop_map(|(separator, line_end, title)| Saved {
            separator: separator.as_bytes()[0],
            line_end,
            title,
        })
}

fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn rulings_read_the_same_however_they_were_saved(
        saved in saved(),
        written in prop::collection::vec((TEXT, "[a-z]{0,4}", 0..400u32, "[a-z]([a-z,;\"]{0,6}[a-z])?"), 0..6),
    ) {
        let lines = written.iter().map(|(who, case, points, note)| row(&[who, case, &saved.number(*points), note]));
        let text = saved.text([row(&["Student", "case", "POINTS", "note"])].into_iter().chain(lines).collect());
        let read = rulings::lines(&text).unwrap().into_iter();
        let read = read.map(|line| (line.student, line.case, (line.points.unwrap() * 4.0) as u32, line.note));
        prop_assert_eq!(Vec::from_iter(read), written);
    }

    #[test]
    fn a_roster_reads_the_same_however_it_was_saved(
        saved in saved(),
        form in 0..3,
        most in 1..4000u32,
        people in prop::collection::vec((1..99_999u32, TEXT), 1..6),
    ) {
        let max = saved.number(most);
        let mut rows = match form {
            0 => vec![row(&["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Note"])],
            1 => vec![row(&["ID", "Vollständiger Name", "Status", "Bewertung", "Bestwertung", "Notiz"])],
            _ => vec![row(&["Student", "ID", "Section", "Week 3 (7)"]), row(&["  Points Possible", "", "", &max])],
        };
        rows.extend(people.iter().map(|(id, name)| match form {
            2 => row(&[name, &id.to_string(), "A", ""]),
            _ => row(&[&format!("Teilnehmer/in{id}"), name, "ok", "", &max, "-"]),
        }));
        let roster = Roster::parse(&saved.text(rows), WANTED).unwrap();
        prop_assert_eq!((roster.grade_column, roster.out_of.0), (3, f64::from(most) / 4.0));
        let read = roster.people.into_iter().map(|person| (person.id.parse().unwrap(), person.name));
        prop_assert_eq!(Vec::<(u32, String)>::from_iter(read), people);
    }

    #[test]
    fn a_damaged_table_is_read_or_refused(
        text in "((Student|ID|Identifier|Participant 1|Grade|Maximum Grade|Points Possible|A \\(1\\)|\
                 student,case,points|1,5|7|é|\")?[,;\t\n\r]){0,40}",
    ) {
        if let Ok(roster) = Roster::parse(&text, WANTED) {
            prop_assert!(roster.out_of.0 > 0.0 && roster.people.iter().all(|one| one.row < roster.rows.len()));
        }
        if let Err(error) = rulings::lines(&text) {
            prop_assert!(error.to_string().starts_with("line "), "{error}");
        }
    }
}
