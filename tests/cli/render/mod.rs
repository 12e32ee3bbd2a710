//! `mazetrace render`, and the pictures of `diff`.

mod film;
mod formats;
mod pace;
mod pictures;
mod refusals;

use image::RgbImage;

use crate::support::Desk;

/// The arguments of a `render` whose options hold no spaces of their own.
fn render(options: &str) -> Vec<&str> {
    ["render"].into_iter().chain(options.split_whitespace()).collect()
}

fn png(desk: &Desk, name: &str) -> RgbImage {
    image::load_from_memory(&desk.read(name)).unwrap().into_rgb8()
}

/// `all-routes` takes 8,512 routes through it, in about 800,000 steps.
const ROOM: &str = "S....\n.....\n.....\n.....\n....G\n";
