//! The sprites that are compiled in. `art/draw.py` makes their files.

use std::io::Cursor;

use eframe::egui::ColorImage;

use super::{Kind, folder::decode};

/// A kind, the name of its folder, and its built-in files.
pub struct Entry {
    pub kind: Kind,
    pub folder: &'static str,
    files: &'static [&'static [u8]],
}

macro_rules! entry {
    ($kind:ident, $folder:literal, $($number:literal)+) => {
        Entry {
            kind: Kind::$kind,
            folder: $folder,
            files: &[$(include_bytes!(concat!("../../../assets/sprites/", $folder, "/", $number, ".png"))),+],
        }
    };
}

pub static KINDS: [Entry; 29] = [
    entry!(Floor, "floor", 0),
    entry!(Solid, "solid", 0),
    entry!(Box, "box", 0),
    entry!(ExitShut, "exit-shut", 0),
    entry!(ExitOpen, "exit-open", 0 1 2 3),
    entry!(Bomb, "bomb", 0 1 2 3 4 5 6 7),
    entry!(Fire, "fire", 0 1 2 3 4 5),
    entry!(Enemy, "enemy", 0 1 2 3),
    entry!(Player, "player", 0 1 2 3),
    entry!(PlayerUp, "player-up", 0 1 2 3),
    entry!(PlayerLeft, "player-left", 0 1 2 3),
    entry!(PlayerRight, "player-right", 0 1 2 3),
    entry!(Helmet, "helmet", 0 1 2 3),
    entry!(Ghost, "ghost", 0),
    entry!(Wall, "wall", 0),
    entry!(ExtraBomb, "extra-bomb", 0),
    entry!(ExtraReach, "extra-reach", 0),
    entry!(ExtraSpeed, "extra-speed", 0),
    entry!(Kick, "kick", 0),
    entry!(ExtraLife, "extra-life", 0),
    entry!(EnemyChaser, "enemy-chaser", 0 1 2 3),
    entry!(EnemyGhost, "enemy-ghost", 0 1 2 3),
    entry!(FloorCave, "floor-cave", 0),
    entry!(FloorForge, "floor-forge", 0),
    entry!(SolidCave, "solid-cave", 0),
    entry!(SolidForge, "solid-forge", 0),
    entry!(Scenery, "scenery", 0 1 2),
    entry!(SceneryCave, "scenery-cave", 0 1 2),
    entry!(SceneryForge, "scenery-forge", 0 1 2),
];

pub fn pictures(kind: Kind) -> Vec<ColorImage> {
    let files = KINDS.iter().filter(|entry| entry.kind == kind).flat_map(|entry| entry.files);
    files.filter_map(|file| decode(Cursor::new(file)).ok()).collect()
}
