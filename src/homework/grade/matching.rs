//! Which row of a roster each submission belongs to. In doubt it belongs to none.

use std::collections::{BTreeSet, HashMap};

use deunicode::deunicode;

use super::Student;
use super::names::Platform;
use super::roster::{Person, Roster};
use super::table::folded;

pub(super) struct Owners {
    /// For each student, the people that get the grade (a team has several), or why nobody does.
    pub(super) of_students: Vec<Result<Vec<usize>, String>>,
    /// For each person, whether any submission is or may be theirs.
    pub(super) is_claimed: Vec<bool>,
}

pub(super) fn owners(roster: &Roster, students: &[Student]) -> Owners {
    let index = Index::of(roster);
    let mut owners = Vec::from_iter(students.iter().map(|student| index.owners(student)));
    let mut claims: Vec<Vec<usize>> = vec![Vec::new(); roster.people.len()];
    for (student, people) in owners.iter().enumerate() {
        people.iter().flatten().for_each(|&person| claims[person].push(student));
    }
    for rivals in claims.iter().filter(|rivals| rivals.len() > 1) {
        for (at, &student) in rivals.iter().enumerate() {
            let other = &students[rivals[usize::from(at == 0)]].name;
            owners[student] =
                Err(format!("{other} has the same row; remove one of the two submissions"));
        }
    }
    Owners { of_students: owners, is_claimed: claims.iter().map(|by| !by.is_empty()).collect() }
}

type People = HashMap<String, BTreeSet<usize>>;

struct Index<'a> {
    roster: &'a Roster,
    by_id: People,
    /// Also by what stands before the `@` of an address.
    by_name: People,
    by_detail: People,
}

impl<'a> Index<'a> {
    fn of(roster: &'a Roster) -> Self {
        let [mut by_id, mut by_name, mut by_detail] = [(); 3].map(|()| People::new());
        for (index, Person { id, name, details, .. }) in roster.people.iter().enumerate() {
            by_id.entry(id.clone()).or_default().insert(index);
            let mailboxes = details.iter().filter_map(|detail| Some(detail.split_once('@')?.0));
            for name in mailboxes.chain([name.as_str()]) {
                by_name.entry(words(name)).or_default().insert(index);
            }
            for detail in details {
                by_detail.entry(words(detail)).or_default().insert(index);
            }
        }
        Self { roster, by_id, by_name, by_detail }
    }

    fn owners(&self, student: &Student) -> Result<Vec<usize>, String> {
        let (entry, platform) = (&student.entries[0], self.roster.platform);
        let find = |people: &People, key: &str| {
            Vec::from_iter(
                people.get(key).filter(|_| !key.is_empty()).into_iter().flatten().copied(),
            )
        };
        let (by_id, name) = (find(&self.by_id, &entry.id), words(&entry.owner));
        let no_row = || Err("the roster has no row for it".to_owned());
        if entry.platform != platform {
            let named = BTreeSet::from_iter(
                [&self.by_name, &self.by_detail].iter().flat_map(|people| find(people, &name)),
            );
            return match named.len() {
                0 => no_row(),
                1 => Ok(Vec::from_iter(named)),
                _ => Err("several rows of the roster have that name".to_owned()),
            };
        }
        if platform == Platform::Moodle {
            // A team's ID is its group's, and may be some participant's too.
            let listed = by_id.first().map(|&person| &*self.roster.people[person].name);
            let team = find(&self.by_detail, &name);
            if !team.is_empty() && listed.is_none_or(|listed| words(listed) != name) {
                return Ok(team);
            }
            // Moodle numbers the participants anew for each assignment.
            let is_legible = entry.path.to_str().is_some();
            if let Some(other) =
                listed.filter(|listed| is_legible && !resemble(listed, &entry.owner))
            {
                return Err(format!(
                    "participant {} of the roster is {other}; is it this assignment's worksheet?",
                    entry.id
                ));
            }
        }
        if by_id.is_empty() { no_row() } else { Ok(by_id) }
    }
}

/// The same for `Byron, Ada` and `ada_byron`.
fn words(name: &str) -> String {
    let name = folded(name);
    let mut words =
        Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    words.sort_unstable();
    words.join(" ")
}

/// Whether one name has all the words of the other, accents aside.
fn resemble(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| words(&deunicode(name)));
    let holds = |all: &str, some: &str| some.split(' ').all(|word| all.contains(word));
    holds(&one, &other) || holds(&other, &one)
}
