//! Converts Bomber's options and tunables to settings, and checks that the result is playable.

use super::{
    TICKS_PER_SECOND,
    position::CELL,
    refuge::{CELLS_KEPT_CLEAR, CELLS_NEAR_A_START},
};
use crate::{Choice, Grid, ModeOption, Setup, SetupError, Tunable};

pub const FLOORS: ModeOption = ModeOption::new(
    "floors",
    "Floors",
    &[Choice { id: "single", label: "Single" }, Choice { id: "campaign", label: "Campaign" }],
    "single",
)
.featured();

pub const SIZE: ModeOption = ModeOption::new(
    "size",
    "Size",
    &[
        Choice { id: "small", label: "Small" },
        Choice { id: "medium", label: "Medium" },
        Choice { id: "large", label: "Large" },
    ],
    "medium",
)
.only_with(&FLOORS, "single");

pub const DIFFICULTY: ModeOption = ModeOption::new(
    "difficulty",
    "Difficulty",
    &[
        Choice { id: "easy", label: "Easy" },
        Choice { id: "normal", label: "Normal" },
        Choice { id: "hard", label: "Hard" },
    ],
    "normal",
)
.featured();

const MIN_SIDE: u32 = 11;
const MAX_ENEMIES: u32 = 100;

const WIDTH: Tunable = Tunable { id: "width", default: 21, original: 21, range: MIN_SIDE..=61 };
const HEIGHT: Tunable = Tunable { id: "height", default: 15, original: 15, range: MIN_SIDE..=61 };
const BOX_PERCENT: Tunable =
    Tunable { id: "box_percent", default: 30, original: 30, range: 1..=75 };
const ENEMIES: Tunable = Tunable { id: "enemies", default: 5, original: 5, range: 1..=MAX_ENEMIES };
const PLAYER_SPEED: Tunable =
    Tunable { id: "player_speed", default: 13, original: 13, range: 4..=30 };
const ENEMY_SPEED: Tunable = Tunable { id: "enemy_speed", default: 6, original: 6, range: 2..=30 };
const FUSE_MS: Tunable =
    Tunable { id: "fuse_ms", default: 2000, original: 2000, range: 500..=10_000 };
const FIRE_MS: Tunable = Tunable { id: "fire_ms", default: 600, original: 600, range: 100..=3000 };

pub const TUNABLES: &[Tunable] =
    &[WIDTH, HEIGHT, BOX_PERCENT, ENEMIES, PLAYER_SPEED, ENEMY_SPEED, FUSE_MS, FIRE_MS];

/// The game's speeds, in hundredths of a cell per tick, and its durations, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub player_speed: i32,
    pub enemy_speed: i32,
    pub fuse: u32,
    pub fire: u32,
}

impl Timing {
    pub const DEFAULT: Self = Self {
        player_speed: PLAYER_SPEED.default as i32,
        enemy_speed: ENEMY_SPEED.default as i32,
        fuse: ticks(FUSE_MS.default),
        fire: ticks(FIRE_MS.default),
    };
}

const fn ticks(milliseconds: u32) -> u32 {
    milliseconds * TICKS_PER_SECOND / 1000
}

/// The number and the speed of the enemies, as percentages of the normal values.
#[derive(Clone, Copy, Debug)]
pub struct Difficulty {
    pub crowd_percent: u32,
    pub speed_percent: u32,
}

impl Difficulty {
    pub const NORMAL: Self = Self { crowd_percent: 100, speed_percent: 100 };

    pub fn read(setup: &Setup) -> Self {
        match setup.choice(&DIFFICULTY) {
            "easy" => Self { crowd_percent: 60, speed_percent: 70 },
            "hard" => Self { crowd_percent: 160, speed_percent: 140 },
            _ => Self::NORMAL,
        }
    }
}

/// Validated settings, from which a map can be generated for any seed.
#[derive(Debug)]
pub struct MapSettings {
    pub grid: Grid,
    pub seats: u8,
    pub boxes: u32,
    pub enemies: u32,
    pub timing: Timing,
}

impl MapSettings {
    pub fn read(setup: &Setup) -> Result<Self, SetupError> {
        let medium = Grid::new(odd(setup, &WIDTH)?, odd(setup, &HEIGHT)?);
        let (width, height) = match setup.choice(&SIZE) {
            "small" => ((medium.width - 6).max(MIN_SIDE), (medium.height - 4).max(MIN_SIDE)),
            "large" => (medium.width + 10, medium.height + 6),
            _ => (medium.width, medium.height),
        };
        let grid = Grid::new(width, height);
        let Difficulty { crowd_percent, speed_percent } = Difficulty::read(setup);
        let enemies = setup.value(&ENEMIES) * crowd_percent * grid.area() / medium.area();
        let settings = Self {
            grid,
            seats: setup.seats,
            boxes: (open_cells(grid) * setup.value(&BOX_PERCENT)).div_ceil(100),
            enemies: ((enemies + 50) / 100).clamp(1, MAX_ENEMIES),
            timing: Timing {
                player_speed: setup.value(&PLAYER_SPEED) as i32,
                enemy_speed: (setup.value(&ENEMY_SPEED) * speed_percent / 100) as i32,
                fuse: ticks(setup.value(&FUSE_MS)),
                fire: ticks(setup.value(&FIRE_MS)),
            },
        };
        settings.check_room()?;
        settings.check_fuse()?;
        Ok(settings)
    }

    /// Checks that the enemies fit on the map. It assumes the worst placement of the starts, so the
    /// result holds for every seed.
    fn check_room(&self) -> Result<(), SetupError> {
        let Self { grid: Grid { width, height, .. }, seats, boxes, enemies, .. } = *self;
        let starts = u32::from(seats);
        let taken = (starts * CELLS_NEAR_A_START).max(starts * CELLS_KEPT_CLEAR + boxes);
        let room = open_cells(self.grid).saturating_sub(taken);
        if enemies <= room {
            return Ok(());
        }
        let players = match seats {
            1 => phrase!("one_player", "1 player"),
            _ => phrase!("several_players", "{seats} players", seats),
        };
        let fault = phrase!(
            "too_many_enemies",
            "A map of {width} x {height} with {boxes} boxes and {players} has room for {room} \
             enemies, not {enemies}.",
            width,
            height,
            boxes,
            players,
            room,
            enemies
        );
        Err(SetupError(fault.quoting("players", &players)))
    }

    fn check_fuse(&self) -> Result<(), SetupError> {
        let Timing { player_speed, fuse, .. } = self.timing;
        // Walking two cells escapes the fire. The third cell allows for a slow reaction.
        let needed = (3 * CELL as u32).div_ceil(player_speed as u32);
        if fuse >= needed {
            return Ok(());
        }
        let least = (needed * 1000).div_ceil(TICKS_PER_SECOND);
        Err(SetupError(phrase!(
            "fuse_too_short",
            "At player_speed {player_speed}, fuse_ms must be at least {least} for a player to get \
             away from a bomb.",
            player_speed,
            least
        )))
    }
}

fn odd(setup: &Setup, side: &Tunable) -> Result<u32, SetupError> {
    match setup.value(side) {
        cells if cells % 2 == 1 => Ok(cells),
        cells => Err(SetupError(phrase!(
            "even_side",
            "{key} must be odd, not {cells}, so that the pillars fit inside the border.",
            key = side.id,
            cells
        ))),
    }
}

/// Counts the cells that are neither border nor pillar.
pub fn open_cells(grid: Grid) -> u32 {
    let (width, height) = (grid.width - 2, grid.height - 2);
    width * height - (width / 2) * (height / 2)
}
