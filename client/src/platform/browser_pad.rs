//! Interprets the numbered buttons and axes of the browser's Gamepad API.

use super::{
    PadButton::{
        self, Down, East, Left, LeftShoulder, North, Right, RightShoulder, Select, South, Start,
        Up, West,
    },
    PadState,
};

/// The buttons from number 0 on. Most pads without the standard mapping number these alike.
const FIRST_BUTTONS: [PadButton; 6] = [South, East, West, North, LeftShoulder, RightShoulder];
const STANDARD_BUTTONS: [(usize, PadButton); 6] =
    [(8, Select), (9, Start), (12, Up), (13, Down), (14, Left), (15, Right)];
/// An unmapped Xbox pad on Linux has 11 buttons and 8 axes, since its triggers are axes.
const XBOX_SHAPE: (usize, usize) = (11, 8);
/// The positions of a hat switch that is reported as one axis, from -1 to 1 in equal steps.
const HAT_POSITIONS: [&[PadButton]; 8] =
    [&[Up], &[Up, Right], &[Right], &[Down, Right], &[Down], &[Down, Left], &[Left], &[Up, Left]];

/// One gamepad as the browser reports it.
pub struct BrowserPad {
    /// Whether `mapping` is "standard". Otherwise the numbers are the device's own.
    pub is_standard: bool,
    pub pressed: Vec<bool>,
    pub axes: Vec<f32>,
}

impl BrowserPad {
    pub fn state(&self) -> PadState {
        let other_buttons: &[_] = if self.is_standard {
            &STANDARD_BUTTONS
        } else if (self.pressed.len(), self.axes.len()) == XBOX_SHAPE {
            &[(6, Select), (7, Start)]
        } else {
            &[(8, Select), (9, Start)]
        };
        let buttons = FIRST_BUTTONS.into_iter().enumerate().chain(other_buttons.iter().copied());
        let pressed = buttons.filter(|&(number, _)| self.pressed.get(number) == Some(&true));
        PadState {
            down: pressed.map(|(_, button)| button).chain(self.hat()).collect(),
            stick: [0, 1].map(|axis| self.axes.get(axis).copied().unwrap_or(0.0)),
        }
    }

    /// The D-pad of an unmapped pad, which is a hat switch: the last two of 8 axes on Linux, and
    /// the last of 10 axes elsewhere.
    fn hat(&self) -> Vec<PadButton> {
        match self.axes[..] {
            _ if self.is_standard => Vec::new(),
            [_, _, _, _, _, _, x, y] => {
                let tilts = [(Up, -y), (Left, -x), (Down, y), (Right, x)];
                tilts.into_iter().filter(|&(_, tilt)| tilt > 0.5).map(|(side, _)| side).collect()
            }
            [_, _, _, _, _, _, _, _, _, hat] => {
                // A centred hat reads above 1, and an unused axis reads 0. Neither is a position.
                let step = (hat + 1.0) * 3.5;
                let mut positions = (0u8..).zip(HAT_POSITIONS);
                let position = positions.find(|&(index, _)| (step - f32::from(index)).abs() < 0.25);
                position.map_or_else(Vec::new, |(_, buttons)| buttons.to_vec())
            }
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down(is_standard: bool, buttons: usize, pressed: &[usize], axes: &[f32]) -> Vec<PadButton> {
        let pressed = (0..buttons).map(|number| pressed.contains(&number)).collect();
        BrowserPad { is_standard, pressed, axes: axes.into() }.state().down.into_iter().collect()
    }

    #[test]
    fn buttons_12_to_15_steer_only_in_the_standard_mapping() {
        assert_eq!(down(true, 17, &[0, 9, 12], &[0.0; 4]), [Up, South, Start]);
        assert_eq!(down(false, 17, &[0, 9, 12], &[0.0; 4]), [South, Start]);
        assert_eq!(down(false, 0, &[], &[]), []);
    }

    #[test]
    fn an_unmapped_xbox_pad_has_its_start_button_and_its_d_pad() {
        let axes = [0.0, 0.0, -1.0, 0.0, 0.0, -1.0, -1.0, 0.0];
        assert_eq!(down(false, 11, &[7, 8], &axes), [Left, Start]);
    }

    #[test]
    fn a_hat_on_one_axis_steers_unless_it_is_centred_or_unused() {
        let with_hat = |hat| down(false, 12, &[], &[[0.0; 9].as_slice(), &[hat]].concat());
        assert_eq!(with_hat(-1.0), [Up]);
        assert_eq!(with_hat(-0.143), [Down, Right]);
        assert_eq!(with_hat(0.714), [Left]);
        assert_eq!([with_hat(1.286), with_hat(3.286), with_hat(0.0)], [[]; 3]);
    }
}
