//! Reads turns from the path of one finger.

use eframe::egui::{Pos2, Vec2};

use super::direction_along;
use crate::profile::settings::Control;

/// How far a finger moves for a turn, in points at zoom 1.
const REACH: f32 = 16.0;
/// A further turn goes this much more aside than ahead, so that a slanting line is no zigzag.
const CLEARLY: f32 = 1.5;

pub struct Swipe {
    /// Where the present stroke began.
    anchor: Pos2,
    /// The last turn, as a step of length 1.
    ahead: Option<Vec2>,
    reach: f32,
}

impl Swipe {
    pub fn new(start: Pos2, zoom: f32) -> Self {
        Self { anchor: start, ahead: None, reach: REACH / zoom }
    }

    /// Gives the turns that this move completes.
    pub fn move_to(&mut self, pos: Pos2) -> Vec<Control> {
        let moved = pos - self.anchor;
        let Some(ahead) = self.ahead else {
            let is_far = moved.abs().max_elem() >= self.reach;
            return if is_far { vec![self.turn(moved, pos)] } else { Vec::new() };
        };
        let along = moved.dot(ahead);
        let aside = moved - ahead * along;
        if along > 0.0 && along * CLEARLY > aside.length() {
            self.anchor = pos;
            Vec::new()
        } else if along <= -self.reach && aside.length() >= self.reach / 2.0 {
            // A tight U-turn. Straight back is no turn: fingers recoil, and in some games it kills.
            vec![self.turn(aside, pos), self.turn(-ahead, pos)]
        } else if aside.length() >= self.reach {
            vec![self.turn(aside, pos)]
        } else {
            Vec::new()
        }
    }

    fn turn(&mut self, moved: Vec2, pos: Pos2) -> Control {
        let is_horizontal = moved.x.abs() > moved.y.abs();
        let (axis, length) = if is_horizontal { (Vec2::X, moved.x) } else { (Vec2::Y, moved.y) };
        (self.anchor, self.ahead) = (pos, Some(axis * length.signum()));
        direction_along(is_horizontal, length)
    }
}

#[cfg(test)]
mod tests {
    use Control::{Down, Left, Right, Up};
    use eframe::egui::vec2;

    use super::*;

    /// The turns of a finger that draws these lines in small steps.
    fn turns(lines: &[(f32, f32)]) -> Vec<Control> {
        let (mut swipe, mut at) = (Swipe::new(Pos2::ZERO, 1.0), Pos2::ZERO);
        let steps = lines.iter().flat_map(|&(x, y)| [vec2(x, y) / 20.0; 20]);
        let turns = steps.flat_map(|step| {
            at += step;
            swipe.move_to(at)
        });
        turns.collect()
    }

    #[test]
    fn a_tremble_is_no_turn_and_a_long_or_slanting_line_is_one() {
        assert_eq!(turns(&[(9.0, -7.0), (-12.0, 10.0)]), []);
        assert_eq!(turns(&[(0.0, -300.0)]), [Up]);
        assert_eq!(turns(&[(200.0, 190.0), (100.0, 120.0)]), [Right]);
    }

    #[test]
    fn each_corner_is_a_turn() {
        let square = [(40.0, 3.0), (-4.0, 40.0), (-40.0, 2.0), (0.0, -40.0)];
        assert_eq!(turns(&square), [Right, Down, Left, Up]);
    }

    #[test]
    fn a_tight_u_turn_is_two_turns_and_a_recoil_is_none() {
        assert_eq!(turns(&[(60.0, 0.0), (0.0, 10.0), (-30.0, 0.0)]), [Right, Down, Left]);
        assert_eq!(turns(&[(60.0, 0.0), (-30.0, 3.0)]), [Right]);
    }
}
