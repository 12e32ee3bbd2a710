//! LZW for frames that are mostly transparent.
//!
//! A slide's changes lie far apart, so nine pixels in ten of a frame say "unchanged". A general
//! encoder looks each of them up; this one passes over a whole stretch with one lookup.

use crate::render::palette::TRANSPARENT;

const MAX_CODES: usize = 4096;
const NONE: u16 = u16::MAX;

/// A full table is judged after every so many codes.
const TRIAL_CODES: usize = 256;

#[derive(Default)]
pub(super) struct Lzw {
    /// The code for each code followed by each symbol.
    longer: Vec<u16>,
    /// The slots of `longer` that are in use.
    filled: Vec<usize>,
    /// The codes for one, two, three and more transparent pixels.
    stretches: Vec<u16>,
    symbol_bits: u32,
    next_code: usize,
}

impl Lzw {
    /// The width of a symbol, then the codes: a GIF frame's data, but for its division into blocks.
    pub(super) fn encode(&mut self, pixels: &[u8]) -> Vec<u8> {
        let used = pixels.iter().fold(0, |all, &symbol| all | symbol);
        self.symbol_bits = (u8::BITS - used.leading_zeros()).max(2);
        self.longer.resize(self.longer.len().max(MAX_CODES << self.symbol_bits), NONE);
        let clear = 1 << self.symbol_bits;
        let mut out = Bits { bytes: vec![self.symbol_bits as u8], pending: 0, count: 0 };
        // A whole picture repeats itself, so a full table may stay good. Scattered changes do not.
        let is_whole = !pixels.contains(&TRANSPARENT);
        let mut rest = pixels;
        self.forget();
        loop {
            out.push(clear, self.code_bits());
            self.forget();
            let codes = MAX_CODES - self.next_code;
            let usual = self.write(&mut rest, codes, &mut out) * TRIAL_CODES / codes;
            while is_whole && self.write(&mut rest, TRIAL_CODES, &mut out) > usual {}
            if rest.is_empty() {
                out.push(clear + 1, self.code_bits());
                return out.finish();
            }
        }
    }

    /// Codes the start of `rest` in at most this many codes. Gives the number of pixels covered.
    fn write(&mut self, rest: &mut &[u8], codes: usize, out: &mut Bits) -> usize {
        let before = rest.len();
        for _ in 0..codes {
            if rest.is_empty() {
                break;
            }
            let (code, length) = self.longest_match(rest);
            out.push(code, self.code_bits());
            *rest = &rest[length..];
            if self.next_code < MAX_CODES {
                if let Some(&symbol) = rest.first() {
                    self.learn(code, symbol);
                }
                self.next_code += 1;
            }
        }
        before - rest.len()
    }

    fn longest_match(&self, pixels: &[u8]) -> (u16, usize) {
        let (mut code, mut length) = (u16::from(pixels[0]), 1);
        if pixels[0] == TRANSPARENT {
            length = leading_transparent(&pixels[..pixels.len().min(self.stretches.len())]);
            code = self.stretches[length - 1];
        }
        for &symbol in &pixels[length..] {
            match self.longer[self.slot(code, symbol)] {
                NONE => break,
                longer => (code, length) = (longer, length + 1),
            }
        }
        (code, length)
    }

    fn learn(&mut self, code: u16, symbol: u8) {
        let (slot, new_code) = (self.slot(code, symbol), self.next_code as u16);
        self.longer[slot] = new_code;
        self.filled.push(slot);
        if symbol == TRANSPARENT && self.stretches.last() == Some(&code) {
            self.stretches.push(new_code);
        }
    }

    fn forget(&mut self) {
        self.filled.drain(..).for_each(|slot| self.longer[slot] = NONE);
        self.stretches.clear();
        self.stretches.push(TRANSPARENT.into());
        self.next_code = (1 << self.symbol_bits) + 2;
    }

    fn slot(&self, code: u16, symbol: u8) -> usize {
        (usize::from(code) << self.symbol_bits) | usize::from(symbol)
    }

    fn code_bits(&self) -> u32 {
        usize::BITS - (self.next_code - 1).leading_zeros()
    }
}

pub(super) fn leading_transparent(pixels: &[u8]) -> usize {
    let blocks = pixels.as_chunks::<16>().0.iter();
    let whole = 16 * blocks.take_while(|&&block| block == [TRANSPARENT; 16]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == TRANSPARENT).count()
}

/// Codes packed from the lowest bit up.
struct Bits {
    bytes: Vec<u8>,
    pending: u32,
    count: u32,
}

impl Bits {
    fn push(&mut self, code: u16, bits: u32) {
        self.pending |= u32::from(code) << self.count;
        self.count += bits;
        while self.count >= 8 {
            self.bytes.push(self.pending as u8);
            (self.pending, self.count) = (self.pending >> 8, self.count - 8);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend((self.count > 0).then_some(self.pending as u8));
        self.bytes
    }
}
