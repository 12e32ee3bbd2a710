//! A GIF as a player shows it.

use image::{Rgb, RgbImage};

use crate::support::Desk;

pub struct Film {
    bytes: Vec<u8>,
    /// In hundredths of a second.
    pub delays: Vec<u16>,
    pub size: (u16, u16),
    pub loops: bool,
}

impl Film {
    pub fn open(desk: &Desk, name: &str) -> Self {
        let bytes = desk.read(name);
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let mut decoder = options.read_info(bytes.as_slice()).unwrap();
        let mut delays = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(frame.delay);
        }
        let size = (decoder.width(), decoder.height());
        let loops = decoder.repeat() == gif::Repeat::Infinite;
        Self { bytes, delays, size, loops }
    }

    /// Runs `render` with `options`, and opens what it wrote.
    #[track_caller]
    pub fn render(desk: &Desk, options: &str) -> Self {
        desk.ok(&super::render(options));
        Self::open(desk, "maze.gif")
    }

    pub fn seconds(&self) -> f64 {
        self.delays.iter().map(|&delay| u32::from(delay)).sum::<u32>() as f64 / 100.0
    }

    pub fn frame(&self, index: usize) -> RgbImage {
        let mut decoder = gif::Decoder::new(self.bytes.as_slice()).unwrap();
        let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
        let mut screen = RgbImage::new(self.size.0.into(), self.size.1.into());
        for _ in 0..=index {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            for (y, row) in (frame.top.into()..).zip(frame.buffer.chunks(frame.width.into())) {
                for (x, &color) in (frame.left.into()..).zip(row) {
                    if Some(color) != frame.transparent {
                        screen.put_pixel(x, y, Rgb(palette[usize::from(color)]));
                    }
                }
            }
        }
        screen
    }

    pub fn last_frame(&self) -> RgbImage {
        self.frame(self.delays.len() - 1)
    }
}
