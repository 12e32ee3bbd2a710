//! What each colour is for, and what it is in each theme.

use strum::{Display, EnumIter, EnumString, VariantNames};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Light,
    Dark,
    /// Greys only.
    Print,
}

/// The board's own inks come first, since a GIF frame that uses few is coded in fewer bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub(crate) enum Ink {
    Mark,
    MarkFill,
    Restore,
    RestoreFill,
    Open,
    Wall,
    Route,
    RouteFill,
    Endpoint,
    Refuse,
    Text,
    Page,
    Panel,
    Muted,
    Rule,
    /// The running line.
    Lit,
    /// Text on a strong colour.
    Reversed,
    WallText,
    /// Walls so thin that the usual colour would drown the route.
    FineWall,
    Heat1,
    Heat2,
    Heat3,
    Heat4,
    Heat5,
    Paint1,
    Paint2,
    Paint3,
    Paint4,
    Paint5,
    Paint6,
}

impl Ink {
    /// From one visit to the most.
    pub(crate) const HEAT: [Self; 6] =
        [Self::RestoreFill, Self::Heat1, Self::Heat2, Self::Heat3, Self::Heat4, Self::Heat5];

    /// The colours of graph colouring. [`Ink::Text`] reads on each.
    pub(crate) const PAINTS: [Self; 6] =
        [Self::Paint1, Self::Paint2, Self::Paint3, Self::Paint4, Self::Paint5, Self::Paint6];
}

impl Theme {
    pub(crate) fn rgb(self, ink: Ink) -> [u8; 3] {
        let light_dark_print: [u32; 3] = match ink {
            Ink::Mark => [0x0069aa, 0x5cb8f5, 0x484848],
            Ink::MarkFill => [0xc2e0f7, 0x173a57, 0xdcdcdc],
            Ink::Restore => [0xa84200, 0xffa552, 0x484848],
            Ink::RestoreFill => [0xfde3c8, 0x43301f, 0xf4f4f4],
            Ink::Open => [0xffffff, 0x1b212b, 0xffffff],
            Ink::Wall => [0x333d4b, 0x8691a1, 0x7c7c7c],
            Ink::Route => [0x007355, 0x4fdba7, 0x000000],
            Ink::RouteFill => [0xc3ebdb, 0x14463a, 0xececec],
            Ink::Endpoint => [0x7f2bbd, 0xd9a6ff, 0x000000],
            Ink::Refuse => [0xc4143c, 0xff7f96, 0x000000],
            Ink::Text => [0x1b2430, 0xf0f3f7, 0x000000],
            Ink::Page => [0xffffff, 0x10141b, 0xffffff],
            Ink::Panel => [0xf3f5f9, 0x1b212b, 0xf6f6f6],
            Ink::Muted => [0x515e70, 0xa9b4c4, 0x484848],
            Ink::Rule => [0xc5ccd6, 0x3d4757, 0xb4b4b4],
            Ink::Lit => [0xffeea8, 0x4d4216, 0xdcdcdc],
            Ink::Reversed => [0xffffff, 0x10141b, 0xffffff],
            Ink::WallText => [0xc5ccd6, 0x10141b, 0x000000],
            Ink::FineWall => [0xa3acb9, 0x566174, 0xb4b4b4],
            Ink::Heat1 => [0xfdcb9b, 0x5c3c1e, 0xe2e2e2],
            Ink::Heat2 => [0xfbae6b, 0x7a491b, 0xd2d2d2],
            Ink::Heat3 => [0xf38d3f, 0x9c5616, 0xc0c0c0],
            Ink::Heat4 => [0xc24c0e, 0xe08a2e, 0x505050],
            Ink::Heat5 => [0x96300a, 0xffc46b, 0x303030],
            Ink::Paint1 => [0x7cc4f2, 0x14619b, 0xdcdcdc],
            Ink::Paint2 => [0xf7b13c, 0x96560a, 0xb4b4b4],
            Ink::Paint3 => [0x5fd0a7, 0x0d6b50, 0x989898],
            Ink::Paint4 => [0xe6a3cb, 0x8f3a6c, 0xf0f0f0],
            Ink::Paint5 => [0xf3e85f, 0x68610c, 0xc8c8c8],
            Ink::Paint6 => [0xb9aef5, 0x5547ad, 0xa6a6a6],
        };
        let [_, red, green, blue] = light_dark_print[self as usize].to_be_bytes();
        [red, green, blue]
    }
}
