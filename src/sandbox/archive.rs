//! A submission that was handed in as a zip file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use zip::ZipArchive;

use super::sources::{SubmittedFile, is_clutter};

const MAX_ENTRIES: usize = 20_000;
const MAX_UNPACKED_BYTES: u64 = 32 << 20;

/// Writes the `wanted` files of `archive` into `folder`. Links, and names that lead out of the
/// archive, are left out.
pub(super) fn unpack(
    archive: &Path,
    folder: &Path,
    wanted: impl Fn(&SubmittedFile) -> bool,
) -> Result<Vec<SubmittedFile>> {
    let mut archive = ZipArchive::new(File::open(archive)?)?;
    ensure!(archive.len() <= MAX_ENTRIES, "it holds more than {MAX_ENTRIES} files");
    fs::create_dir_all(folder)?;
    let (mut files, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let file = SubmittedFile { path: folder.join(index.to_string()), name };
        if wanted(&file) && !file.name.iter().any(|part| is_clutter(&part.to_string_lossy())) {
            room -= io::copy(&mut entry.take(room), &mut File::create(&file.path)?)?;
            ensure!(room > 0, "it unpacks to more than {} MiB", MAX_UNPACKED_BYTES >> 20);
            files.push(file);
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
