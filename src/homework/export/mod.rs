//! A report in the formats that other graders read. Students see these, so a hidden case gives its
//! verdict alone.

pub(crate) mod gradescope;
pub(crate) mod junit;
