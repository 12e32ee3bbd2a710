//! The keys of `assignment.toml` and of a task file. Every version 1 file must open in every later
//! release.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, bail};
use serde::Deserialize;
use toml_edit::{Document, DocumentMut, Item};

use crate::homework::terms::{AnswerFormat, Coords, Require, Routes};
use crate::problem::maze::{Order, StatedMoves};
use crate::sandbox::Language;
use crate::trace::Algorithm;

pub(super) const VERSION: i64 = 1;

/// Those that the first release did not have.
const LATER_KEYS: &str = "moves start goal input.template input.origin input.symbols input.file \
    answer.silence answer.yes answer.coords answer.length promises build";

// A misspelt key is refused, since `hiden = true` would give a case away.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    pub(super) version: Option<i64>,
    pub(super) title: Option<String>,
    #[serde(default)]
    pub(super) algorithm: Algorithm,
    pub(super) moves: Option<StatedMoves>,
    pub(super) order: Option<Order>,
    pub(super) require: Option<Require>,
    pub(super) start: Option<[i32; 2]>,
    pub(super) goal: Option<Goal>,
    #[serde(default)]
    pub(super) input: InputKeys,
    #[serde(default)]
    pub(super) answer: AnswerKeys,
    #[serde(default)]
    pub(super) promises: PromiseKeys,
    #[serde(default)]
    pub(super) build: BuildKeys,
    #[serde(default)]
    pub(super) limits: LimitKeys,
    #[serde(default)]
    pub(super) case: Vec<CaseKeys>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
#[serde(expecting = "the goal is \"border\", or a place such as [9, 8]")]
pub(super) enum Goal {
    Border,
    #[serde(untagged)]
    At([i32; 2]),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InputKeys {
    pub(super) size: Option<bool>,
    pub(super) separator: Option<String>,
    pub(super) endpoints: Option<Endpoints>,
    pub(super) template: Option<String>,
    pub(super) origin: Option<i32>,
    pub(super) symbols: Option<SymbolKeys>,
    pub(super) file: Option<String>,
}

/// How a program knows where the start and the goal are.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Endpoints {
    Corners,
    InsideFrame,
    Given,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SymbolKeys {
    pub(super) open: Text,
    pub(super) wall: Text,
    pub(super) start: Option<Text>,
    pub(super) goal: Option<Text>,
}

/// A number may stand without its quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "write it in quotes")]
pub(super) enum Text {
    Quoted(String),
    Number(i64),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AnswerKeys {
    pub(super) formats: Option<Vec<AnswerFormat>>,
    pub(super) no_route: Option<Vec<String>>,
    pub(super) yes: Option<Vec<String>>,
    #[serde(default)]
    pub(super) silence: bool,
    pub(super) coords: Option<Coords>,
    pub(super) length: Option<Unit>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Unit {
    Moves,
    Cells,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PromiseKeys {
    pub(super) size: Option<Text>,
    pub(super) routes: Option<Routes>,
    #[serde(default)]
    pub(super) frame: bool,
    #[serde(default)]
    pub(super) open_goal: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BuildKeys {
    #[serde(default)]
    pub(super) drivers: Vec<PathBuf>,
    #[serde(default)]
    pub(super) flags: BTreeMap<Language, Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LimitKeys {
    pub(super) seconds: Option<f64>,
    pub(super) memory_mib: Option<u32>,
    pub(super) output_kib: Option<u32>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CaseKeys {
    pub(super) name: String,
    pub(super) maze: Option<PathBuf>,
    pub(super) points: Option<f64>,
    #[serde(default)]
    pub(super) hidden: bool,
    pub(super) wall: Option<String>,
    pub(super) start: Option<String>,
    pub(super) goal: Option<String>,
}

impl Text {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Quoted(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

/// A file's keys, and where each one stands.
pub(super) struct Sheet {
    pub(super) keys: Keys,
    document: Document<String>,
}

impl Sheet {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let document = Document::parse(text.to_owned())?;
        // A later version may have keys of its own, so its number is looked at first.
        if let Some(other) =
            document.get("version").and_then(Item::as_integer).filter(|&it| it != VERSION)
        {
            bail!("this release reads version {VERSION}, not {other}; update mazetrace");
        }
        Ok(Self { keys: toml::from_str(text)?, document })
    }

    fn item(&self, key: &str) -> Option<&Item> {
        key.split('.').try_fold(self.document.as_item(), |item, part| item.get(part))
    }

    /// An error at the line of the first of `keys` that the file has.
    pub(super) fn fault(&self, keys: &str, message: impl Display) -> Error {
        let place = |key| {
            let item = self.item(key)?;
            // A table of dotted keys has no place of its own.
            let span =
                item.span().or_else(|| item.as_table_like()?.iter().find_map(|it| it.1.span()))?;
            Some((key, self.document.raw()[..span.start].matches('\n').count() + 1))
        };
        match keys.split(' ').find_map(place) {
            Some((key, line)) => {
                anyhow!("line {line}, `{}`: {message}", key.rsplit('.').next().unwrap_or(key))
            }
            None => anyhow!("{message}"),
        }
    }

    pub(super) fn ensure(&self, holds: bool, keys: &str, message: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.fault(keys, message)) }
    }

    /// The values of the later keys, whatever their spacing and comments.
    pub(super) fn later_values(&self) -> String {
        let table: toml::Value = toml::from_str(self.document.raw()).unwrap_or(false.into());
        let value = |key: &str| key.split('.').try_fold(&table, |value, part| value.get(part));
        LATER_KEYS.split(' ').filter_map(|key| Some(format!("{key}={};", value(key)?))).collect()
    }

    pub(super) fn editable(&self) -> DocumentMut {
        self.document.clone().into_mut()
    }
}
