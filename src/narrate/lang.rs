//! The languages. Each phrase stands beside its translations, so that none can be missing.

use strum::{Display, EnumIter, EnumString, VariantNames};

use crate::problem::maze::Direction;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Lang {
    #[default]
    #[strum(to_string = "en")]
    English,
    #[strum(to_string = "zh-Hans")]
    Simplified,
    #[strum(to_string = "zh-Hant")]
    Traditional,
}

impl Lang {
    pub(crate) fn pick(
        self,
        en: &'static str,
        hans: &'static str,
        hant: &'static str,
    ) -> &'static str {
        [en, hans, hant][self as usize]
    }

    pub(crate) fn direction(self, direction: Direction) -> &'static str {
        let chinese = ["上", "左", "下", "右", "左上", "左下", "右下", "右上"][direction as usize];
        self.pick(direction.name(), chinese, chinese)
    }
}

/// Formats the English, the simplified or the traditional text. The last two may be one.
macro_rules! say {
    ($lang:expr, $en:literal, $chinese:literal $(,)?) => {
        $crate::narrate::say!($lang, $en, $chinese, $chinese)
    };
    ($lang:expr, $en:literal, $hans:literal, $hant:literal $(,)?) => {
        match $lang {
            $crate::narrate::Lang::English => format!($en),
            $crate::narrate::Lang::Simplified => format!($hans),
            $crate::narrate::Lang::Traditional => format!($hant),
        }
    };
}
pub(crate) use say;
