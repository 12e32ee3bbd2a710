//! How an assignment's submissions are built.

use super::Assignment;
use crate::sandbox::Recipe;

impl Assignment {
    pub(crate) fn recipe(&self) -> Recipe {
        Recipe { favoured: &["maze", "sol"], ..Recipe::default() }
    }
}
