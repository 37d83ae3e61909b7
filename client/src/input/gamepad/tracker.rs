//! Turns readings of gamepads into presses. The stick counts as the four direction buttons.

use std::collections::{BTreeSet, HashMap};

use crate::platform::{PadButton, PadId, PadReading};

/// The stick presses a direction at `PRESSING_TILT`, and releases it below `RESTING_TILT`. The gap
/// between the two prevents flutter.
const PRESSING_TILT: f32 = 0.55;
const RESTING_TILT: f32 = 0.35;
/// On a diagonal, the other direction takes over only when it is this much stronger.
const TAKEOVER: f32 = 1.2;

/// A button going down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadPress {
    pub pad: PadId,
    pub button: PadButton,
    pub down: bool,
}

#[derive(Default)]
pub struct PadChanges {
    pub presses: Vec<PadPress>,
    pub lost: Vec<PadId>,
}

#[derive(Default)]
pub struct Tracker {
    by_port: HashMap<usize, TrackedPad>,
    plugged: u32,
}

struct TrackedPad {
    id: PadId,
    down: BTreeSet<PadButton>,
    stick: Option<PadButton>,
    /// The stick is ignored until it has been centred once. A pedal or a throttle can be reported
    /// as the stick, and would hold a direction for ever.
    stick_has_rested: bool,
}

impl Tracker {
    /// Returns what has changed since the pad's last reading. Unplugging releases all its buttons.
    pub fn note(&mut self, PadReading { port, state }: PadReading) -> PadChanges {
        let pad = self.by_port.entry(port).or_insert_with(|| {
            self.plugged += 1;
            let id = PadId(self.plugged);
            TrackedPad { id, down: BTreeSet::new(), stick: None, stick_has_rested: false }
        });
        let (id, is_lost, mut state) = (pad.id, state.is_none(), state.unwrap_or_default());
        pad.stick_has_rested |= state.stick.iter().all(|tilt| tilt.abs() < RESTING_TILT);
        pad.stick = direction(state.stick, pad.stick).filter(|_| pad.stick_has_rested);
        state.down.extend(pad.stick);

        let press = |down| move |&button: &PadButton| PadPress { pad: id, button, down };
        let released = pad.down.difference(&state.down).map(press(false));
        let presses = released.chain(state.down.difference(&pad.down).map(press(true))).collect();
        pad.down = state.down;
        if is_lost {
            self.by_port.remove(&port);
        }
        PadChanges { presses, lost: Vec::from_iter(is_lost.then_some(id)) }
    }
}

/// The stick's direction. There is only one, so that a slightly diagonal push can't turn twice.
fn direction([right, down]: [f32; 2], before: Option<PadButton>) -> Option<PadButton> {
    use PadButton::{Down, Left, Right, Up};
    let tilts = [(Up, -down), (Left, -right), (Down, down), (Right, right)];
    let (strongest, most) = tilts.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
    let holds = |&(button, tilt): &(PadButton, f32)| {
        Some(button) == before && tilt >= RESTING_TILT && tilt * TAKEOVER >= most
    };
    if tilts.iter().any(holds) { before } else { (most >= PRESSING_TILT).then_some(strongest) }
}

#[cfg(test)]
mod tests {
    use PadButton::{Right, Up};

    use super::*;
    use crate::platform::PadState;

    fn presses_of(sticks: &[Option<[f32; 2]>]) -> Vec<(u32, PadButton, bool)> {
        let mut tracker = Tracker::default();
        let presses = sticks.iter().flat_map(|stick| {
            let state = stick.map(|stick| PadState { stick, ..PadState::default() });
            tracker.note(PadReading { port: 0, state }).presses
        });
        presses.map(|press| (press.pad.0, press.button, press.down)).collect()
    }

    #[test]
    fn a_shaky_push_is_one_press_and_rolling_on_is_the_next() {
        let sticks = [[0.0, 0.0], [0.6, -0.2], [0.5, 0.0], [0.7, -0.72], [0.7, -0.6], [0.3, -0.9]];
        assert_eq!(
            presses_of(&sticks.map(Some)),
            [(1, Right, true), (1, Right, false), (1, Up, true)]
        );
    }

    #[test]
    fn a_pulled_pad_lets_go_and_the_next_in_its_port_is_another() {
        let (rest, up) = (Some([0.0, 0.0]), Some([0.0, -1.0]));
        let presses = presses_of(&[rest, up, None, rest, up]);
        assert_eq!(presses, [(1, Up, true), (1, Up, false), (2, Up, true)]);
    }

    #[test]
    fn a_stick_that_never_rests_presses_nothing() {
        assert_eq!(presses_of(&[Some([-1.0, -1.0]), Some([-1.0, 0.0])]), []);
    }
}
