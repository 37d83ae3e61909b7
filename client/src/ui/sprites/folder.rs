//! Reads a theme folder.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek},
    path::{Path, PathBuf},
};

use eframe::egui::ColorImage;
use image::{DynamicImage, ImageDecoder, ImageError, Limits, codecs::png::PngDecoder};

use super::{Kind, built_in::KINDS};

const MAX_SIDE: u32 = 4096;
const MAX_MEBIBYTES: u64 = 16;
const MAX_PICTURES: usize = 64;
/// No cell is drawn larger than this many pixels, so a larger picture is scaled down once.
const KEPT_SIDE: u32 = 512;

/// Something in a theme that can't be used.
#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("pictures-fault", fault = problem.describe(path)))]
pub struct Fault {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Problem {
    Unreadable(#[from] io::Error),
    Broken(#[from] ImageError),
    TooManyPixels(u32, u32),
    TooManyBytes,
    NotAFile,
    Missing,
    TooManyPictures,
    NoKinds,
}

impl Problem {
    fn describe(&self, path: &Path) -> String {
        let path = path.display();
        match self {
            Self::Unreadable(cause) => tr!("file-unreadable", path, cause),
            Self::Broken(cause) => {
                let cause = cause.to_string();
                tr!("pictures-broken", path, cause = cause.trim_end_matches('.'))
            }
            Self::TooManyPixels(width, height) => {
                tr!("pictures-too-wide", path, width, height, limit = MAX_SIDE)
            }
            Self::TooManyBytes => tr!("pictures-too-large", path, limit = MAX_MEBIBYTES),
            Self::NotAFile => tr!("pictures-not-a-file", path),
            Self::Missing => tr!("pictures-missing", path),
            Self::TooManyPictures => tr!("pictures-too-many", path, limit = MAX_PICTURES),
            Self::NoKinds => tr!("pictures-no-kinds", path),
        }
    }

    fn at(self, path: &Path) -> Fault {
        Fault { path: path.to_owned(), problem: self }
    }
}

/// The kinds that the theme has whole, and what is wrong with the others.
pub fn read(theme: &Path) -> (Vec<(Kind, Vec<ColorImage>)>, Vec<Fault>) {
    let (mut kinds, mut faults) = (Vec::new(), Vec::new());
    for entry in KINDS.iter().filter(|entry| theme.join(entry.folder).exists()) {
        match read_kind(&theme.join(entry.folder)) {
            Ok(pictures) => kinds.push((entry.kind, pictures)),
            Err(fault) => faults.push(fault),
        }
    }
    if kinds.is_empty() && faults.is_empty() {
        faults.push(fs::read_dir(theme).map_or_else(Problem::from, |_| Problem::NoKinds).at(theme));
    }
    (kinds, faults)
}

fn read_kind(folder: &Path) -> Result<Vec<ColorImage>, Fault> {
    let entries = fs::read_dir(folder).map_err(|error| Problem::from(error).at(folder))?;
    let numbered: Vec<_> = entries
        .flatten()
        .filter_map(|entry| {
            let name = entry.file_name().to_str()?.to_ascii_lowercase();
            Some((name.strip_suffix(".png")?.parse::<usize>().ok()?, entry.path()))
        })
        .collect();
    if numbered.len() > MAX_PICTURES {
        return Err(Problem::TooManyPictures.at(folder));
    }
    let read_number = |wanted: usize| match numbered.iter().find(|(number, _)| *number == wanted) {
        Some((_, path)) => read_picture(path).map_err(|problem| problem.at(path)),
        None => Err(Problem::Missing.at(&folder.join(format!("{wanted}.png")))),
    };
    (0..numbered.len().max(1)).map(read_number).collect()
}

fn read_picture(path: &Path) -> Result<ColorImage, Problem> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Problem::NotAFile);
    }
    if metadata.len() > MAX_MEBIBYTES << 20 {
        return Err(Problem::TooManyBytes);
    }
    decode(BufReader::new(File::open(path)?))
}

pub fn decode(png: impl BufRead + Seek) -> Result<ColorImage, Problem> {
    let decoder = PngDecoder::with_limits(png, Limits::default())?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(Problem::TooManyPixels(width, height));
    }
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > KEPT_SIDE {
        picture = picture.thumbnail(KEPT_SIDE, KEPT_SIDE);
    }
    let size = [picture.width() as usize, picture.height() as usize];
    Ok(ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8()))
}
