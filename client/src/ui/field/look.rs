//! The looks that a board can ask for: the colours and walls of a course, or the sprites of a floor.

use eframe::egui::{Color32, Rect, vec2};

use crate::ui::{
    Palette, Theme,
    palette::{WALL, hex},
    sprites::Kind,
};

/// A darker patch on the face of a wall: its left, top, right and bottom, as shares of the face.
type Patch = [f32; 4];

pub struct Look {
    /// The two squares of the floor in the dark and in the light theme, or `None` for the usual.
    floors: Option<[[u32; 2]; 2]>,
    pub wall: Color32,
    patches: &'static [Patch],
    pub floor_sprite: Kind,
    pub solid_sprite: Kind,
    pub scenery: Kind,
}

const USUAL: Look = Look {
    floors: None,
    wall: WALL,
    patches: &[],
    floor_sprite: Kind::Floor,
    solid_sprite: Kind::Solid,
    scenery: Kind::Scenery,
};

const fn course(floors: [[u32; 2]; 2], wall: u32, patches: &'static [Patch]) -> Look {
    Look { floors: Some(floors), wall: hex(wall), patches, ..USUAL }
}

const LEAVES: &[Patch] =
    &[[0.12, 0.15, 0.36, 0.35], [0.58, 0.28, 0.84, 0.48], [0.26, 0.56, 0.5, 0.76]];
const BRICKS: &[Patch] = &[[0.0, 0.4, 1.0, 0.48], [0.6, 0.0, 0.68, 0.4], [0.26, 0.48, 0.34, 0.86]];
const RIPPLES: &[Patch] = &[[0.12, 0.22, 0.62, 0.31], [0.38, 0.54, 0.88, 0.63]];
const BARS: &[Patch] = &[[0.22, 0.1, 0.36, 0.76], [0.64, 0.1, 0.78, 0.76]];

static LOOKS: [(&str, Look); 6] = [
    ("meadows", course([[0x17301f, 0x1b3724], [0x9cc48f, 0xa5cb98]], 0xc4f0a4, LEAVES)),
    ("corridors", course([[0x2c2220, 0x332825], [0xc9ae9c, 0xd0b6a5]], 0xffcfae, BRICKS)),
    ("islands", course([[0x0e3045, 0x11384f], [0x86c6dc, 0x91cde1]], 0xfcecb8, RIPPLES)),
    ("trials", course([[0x251c38, 0x2b2141], [0xb7abd6, 0xbfb4dc]], 0xe6dcff, BARS)),
    (
        "cave",
        Look {
            floor_sprite: Kind::FloorCave,
            solid_sprite: Kind::SolidCave,
            scenery: Kind::SceneryCave,
            ..USUAL
        },
    ),
    (
        "forge",
        Look {
            floor_sprite: Kind::FloorForge,
            solid_sprite: Kind::SolidForge,
            scenery: Kind::SceneryForge,
            ..USUAL
        },
    ),
];

impl Look {
    pub fn named(name: &str) -> &'static Self {
        LOOKS.iter().find(|(known, _)| *known == name).map_or(&USUAL, |(_, look)| look)
    }

    /// The two squares of the floor. The high-contrast theme always keeps its own.
    pub fn floor(&self, palette: &Palette) -> [Color32; 2] {
        match (self.floors, palette.theme) {
            (Some([dark, _]), Theme::Dark) => dark.map(hex),
            (Some([_, light]), Theme::Light) => light.map(hex),
            _ => palette.floor,
        }
    }

    pub fn patches_on(&self, face: Rect) -> impl Iterator<Item = Rect> {
        self.patches.iter().map(move |&[left, top, right, bottom]| {
            let corner = |x, y| face.lerp_inside(vec2(x, y));
            Rect::from_min_max(corner(left, top), corner(right, bottom))
        })
    }
}
