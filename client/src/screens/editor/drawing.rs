//! A map as it is drawn, and as text.

use std::{fmt::Write, ops::RangeInclusive};

use crate::connection::model::{MapDrawing, MapSign, Mission};

/// How many cells a new side may have.
pub const SIDES: RangeInclusive<u32> = 5..=255;
const NEW_SIDE: u32 = 21;
pub const FIRST_MISSION: Mission = Mission { length: 8, growth: 3, poison: 1, gates: 1 };

/// A column and a row, which may lie beside the map.
pub type Spot = [i32; 2];

/// It has at least one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    width: u32,
    signs: Vec<MapSign>,
    pub title: String,
    pub mission: Option<Mission>,
}

impl Default for Drawing {
    fn default() -> Self {
        Self::room(NEW_SIDE, NEW_SIDE)
    }
}

impl Drawing {
    pub fn room(width: u32, height: u32) -> Self {
        let sign = |cell: u32| {
            let is_edge = |at, side| at == 0 || at == side - 1;
            match (is_edge(cell % width, width), is_edge(cell / width, height)) {
                (true, true) => MapSign::ImmuneWall,
                (false, false) => MapSign::Floor,
                _ => MapSign::Wall,
            }
        };
        let signs = (0..width * height).map(sign).collect();
        Self { width, signs, title: String::new(), mission: Some(FIRST_MISSION) }
    }

    /// `None` unless its cells make a map's rectangle.
    pub fn from_sent(sent: MapDrawing) -> Option<Self> {
        let signs = Vec::from_iter(sent.signs());
        let (width, count) = (sent.width, u32::try_from(signs.len()).ok()?);
        let fits = |side| (1..=*SIDES.end()).contains(&side);
        let is_whole = signs.len() == sent.signs.len() && count.is_multiple_of(width);
        let drawing = Self { width, signs, title: sent.title, mission: sent.mission };
        (is_whole && fits(width) && fits(drawing.size()[1])).then_some(drawing)
    }

    pub fn to_sent(&self) -> MapDrawing {
        MapDrawing {
            width: self.width,
            signs: self.signs.iter().map(|&sign| sign.into()).collect(),
            title: self.title.clone(),
            mission: self.mission,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.signs.len() as u32 / self.width]
    }

    pub fn signs(&self) -> &[MapSign] {
        &self.signs
    }

    pub fn spot(&self, cell: u32) -> Spot {
        [cell % self.width, cell / self.width].map(|at| at as i32)
    }

    fn index(&self, [x, y]: Spot) -> Option<usize> {
        let [width, height] = self.size().map(|side| side as i32);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    pub fn get(&self, spot: Spot) -> Option<MapSign> {
        Some(self.signs[self.index(spot)?])
    }

    pub fn set(&mut self, spot: Spot, sign: MapSign) {
        if let Some(index) = self.index(spot) {
            self.signs[index] = sign;
        }
    }

    pub fn nearest(&self, [x, y]: Spot) -> Spot {
        let [right, bottom] = self.size().map(|side| side as i32 - 1);
        [x.clamp(0, right), y.clamp(0, bottom)]
    }

    pub fn remove_start(&mut self) {
        self.signs.iter_mut().for_each(|sign| *sign = without_snake(*sign));
    }

    /// Adds or takes away the columns and rows before the last, so that the outer wall stays whole.
    pub fn resized(&self, size: [u32; 2]) -> Self {
        let source = |at: u32, axis: usize| {
            let last = self.size()[axis] - 1;
            if at + 1 == size[axis] { last } else { at.min(last.saturating_sub(1)) }
        };
        let sign = |cell: u32| {
            let (x, y) = (cell % size[0], cell / size[0]);
            let (from_x, from_y) = (source(x, 0), source(y, 1));
            let sign = self.signs[(from_y * self.width + from_x) as usize];
            if (x, y) == (from_x, from_y) { sign } else { without_snake(sign) }
        };
        let signs = (0..size[0] * size[1]).map(sign).collect();
        Self { width: size[0], signs, title: self.title.clone(), mission: self.mission }
    }

    /// The map's file.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let title = self.title.replace(char::is_control, " ");
        if !title.trim().is_empty() {
            _ = writeln!(text, "title: {}", title.trim());
        }
        if let Some(Mission { length, growth, poison, gates }) = self.mission {
            _ = writeln!(
                text,
                "mission: length={length} growth={growth} poison={poison} gates={gates}"
            );
        }
        for row in self.signs.chunks(self.width as usize) {
            text.extend(row.iter().map(|sign| match sign {
                MapSign::Floor => '0',
                MapSign::Wall => '1',
                MapSign::ImmuneWall => '2',
                MapSign::Head => '3',
                MapSign::Body => '4',
                MapSign::Outside | MapSign::Unspecified => '9',
            }));
            text.push('\n');
        }
        text
    }
}

fn without_snake(sign: MapSign) -> MapSign {
    if matches!(sign, MapSign::Head | MapSign::Body) { MapSign::Floor } else { sign }
}
