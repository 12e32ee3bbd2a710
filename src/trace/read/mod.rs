//! Reads a trace file in any key order, and refuses a malformed one at its step.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use super::{
    Action, Attempt, Ended, Event, FORMAT, Kind, Kinds, Summary, Tally, Trace, VERSION, Verdict,
    header,
};
use crate::problem::maze::Direction;
use crate::problem::{Place, Value};

/// The largest trace file, in bytes.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;

/// Tells a trace from a maze, which may be JSON too, by the first few kilobytes of the file.
pub(crate) fn looks_like_trace(opening: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(opening);
    // A near miss, such as a bare list of events, is best explained by the reader of traces.
    text.trim_start().starts_with(['{', '['])
        && ["mazetrace", "event", "\"problem\"", "\"format\"", "\"version\""]
            .iter()
            .any(|key| text.contains(key))
}

/// `name` is the file as messages should call it.
pub(crate) fn read(name: &str, input: impl Read) -> Result<Trace> {
    let mut limited = input.take(MAX_FILE_BYTES + 1);
    let mut decoding = DecodeReaderBytesBuilder::new();
    let text = BufReader::new(decoding.utf8_passthru(true).strip_bom(true).build(&mut limited));
    let mut json = serde_json::Deserializer::from_reader(text);
    let mut document = Document::default();
    let parsed = json.deserialize_map(&mut document).and_then(|()| json.end());
    ensure!(limited.limit() > 0, "{name} is past the limit of 1 GiB for a trace");
    document.into_trace(parsed).context(name.to_owned())
}

#[derive(Default)]
struct Document {
    format: Option<Json>,
    version: Option<Json>,
    problem: Option<Json>,
    search: Option<Json>,
    ended: Option<Ended>,
    events: Option<Events>,
}

#[derive(Default)]
struct Events {
    list: Vec<Event<'static>>,
    routes: BTreeMap<usize, Vec<Place>>,
    /// The first bad event. It waits, because a version further down may explain it.
    complaint: Option<anyhow::Error>,
    closed: bool,
}

#[derive(Deserialize)]
struct SummaryFields {
    ended: Option<Ended>,
}

#[derive(Deserialize)]
#[serde(expecting = "an event such as {\"event\":\"mark\",\"at\":[0,0],\"value\":\"Y\"}")]
struct EventFields {
    #[serde(rename = "step")]
    _step: Option<u64>,
    #[serde(rename = "depth")]
    _depth: Option<u64>,
    #[serde(deserialize_with = "kind_or_name")]
    event: Result<Kind, String>,
    at: Option<Place>,
    dir: Option<Direction>,
    verdict: Option<Verdict>,
    value: Option<Value>,
    with: Option<Place>,
    route: Option<Vec<Place>>,
}

fn kind_or_name<'de, D: Deserializer<'de>>(input: D) -> Result<Result<Kind, String>, D::Error> {
    let name = String::deserialize(input)?;
    Ok(name.parse().map_err(|_| name))
}

impl EventFields {
    fn event(&self) -> Result<Event<'static>> {
        let kind = self.event.clone().map_err(|name| anyhow!("unknown event {name:?}"))?;
        let needs = |field: &str| anyhow!("\"{}\" needs \"{field}\"", kind.name());
        let value = || self.value.ok_or_else(|| needs("value"));
        let action = match kind {
            Kind::Enter => Action::Enter,
            Kind::Leave => Action::Leave,
            Kind::Try => Action::Try(Attempt {
                dir: self.dir,
                value: self.value,
                verdict: self.verdict.ok_or_else(|| needs("verdict"))?,
                with: self.with,
            }),
            Kind::Mark => Action::Mark(value()?),
            Kind::Restore => Action::Restore(value()?),
            Kind::Found => Action::Found(None),
            Kind::Enqueue => Action::Enqueue,
            Kind::Dequeue => Action::Dequeue,
            Kind::Improve => Action::Improve(value()?),
        };
        Ok(Event { at: self.at.ok_or_else(|| needs("at"))?, action })
    }
}

impl<'de> Visitor<'de> for &mut Document {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a trace: one object with format, version, problem, search and events")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "format" => self.format = Some(map.next_value()?),
                "version" => self.version = Some(map.next_value()?),
                "problem" => self.problem = Some(map.next_value()?),
                "search" => self.search = Some(map.next_value()?),
                "summary" => {
                    let summary: Option<SummaryFields> = map.next_value()?;
                    self.ended = summary.and_then(|summary| summary.ended);
                }
                "events" if self.events.is_some() => {
                    return Err(de::Error::duplicate_field("events"));
                }
                "events" => map.next_value_seed(self.events.insert(Events::default()))?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Events {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Events {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of events")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(fields) = list.next_element::<EventFields>()? {
            match fields.event() {
                Ok(event) => self.list.push(event),
                Err(complaint) => {
                    self.complaint = Some(complaint);
                    while list.next_element::<IgnoredAny>()?.is_some() {}
                    break;
                }
            }
            if let (Ok(Kind::Found), Some(route)) = (fields.event, fields.route) {
                self.routes.insert(self.list.len() - 1, route);
            }
        }
        self.closed = true;
        Ok(())
    }
}

impl Document {
    fn into_trace(self, parsed: serde_json::Result<()>) -> Result<Trace> {
        if let Some(format) = self.format.as_ref().filter(|&format| format != FORMAT) {
            bail!("its format is {format}, not \"{FORMAT}\"");
        }
        match &self.version {
            Some(version) if version.as_u64().is_some_and(|number| number > VERSION) => bail!(
                "this trace has version {version}, and this mazetrace reads version {VERSION}; upgrade mazetrace"
            ),
            Some(version) if version != VERSION => {
                bail!("unknown version {version}; a trace has \"version\":{VERSION}")
            }
            _ => {}
        }
        let mut events = self.events;
        let bad_step = events.as_ref().map_or(1, |events| events.list.len() + 1);
        if let Some(complaint) = events.as_mut().and_then(|events| events.complaint.take()) {
            bail!("step {bad_step}: {complaint}");
        }
        if let Err(error) = parsed {
            let fault = match error.is_eof() {
                true => format!("the trace is cut off at line {}; record it again", error.line()),
                false => error.to_string(),
            };
            match events {
                Some(events) if events.closed => bail!("after step {}: {fault}", bad_step - 1),
                Some(_) => bail!("step {bad_step}: {fault}"),
                None => bail!(fault),
            }
        }
        let missing = |key: &str| {
            anyhow!("\"{key}\" is missing; a trace has format, version, problem, search and events")
        };
        self.format.ok_or_else(|| missing("format"))?;
        self.version.ok_or_else(|| missing("version"))?;
        let setup = header::from_json(
            self.problem.ok_or_else(|| missing("problem"))?,
            self.search.ok_or_else(|| missing("search"))?,
        )?;
        let Events { list, routes, .. } = events.ok_or_else(|| missing("events"))?;
        let summary =
            Summary { tally: Tally::default(), ended: self.ended.unwrap_or(Ended::Finished) };
        checked(Trace { setup, kinds: Kinds::default(), summary, events: list, routes })
    }
}

/// Refuses what no program could have done, and counts the rest.
fn checked(mut trace: Trace) -> Result<Trace> {
    let extent = trace.setup.problem.extent();
    let is_maze = trace.setup.problem.maze().is_some();
    let (mut tally, mut kinds, mut open_calls) = (Tally::default(), Kinds::default(), 0_u64);
    for event in trace.events() {
        tally.count(event.kind());
        kinds.insert(event.kind());
        let step = tally.steps;
        let others = match &event.action {
            Action::Try(attempt) => attempt.with.as_slice(),
            Action::Found(route) => route.unwrap_or_default(),
            _ => &[],
        };
        for &place in others.iter().chain([&event.at]) {
            ensure!(!is_maze || place.cell().is_some(), "step {step}: a place is [row,col]");
            ensure!(
                extent.reaches(place),
                "step {step}: {place} is more than one cell off the board; places count from 0"
            );
        }
        match event.action {
            Action::Enter => open_calls += 1,
            Action::Leave => {
                ensure!(open_calls > 0, "step {step}: \"leave\" without \"enter\"");
                open_calls -= 1;
            }
            _ => {}
        }
    }
    (trace.summary.tally, trace.kinds) = (tally, kinds);
    Ok(trace)
}
