//! Measures the bytes that a player receives. `--show-output` prints them.

use std::mem::take;

use snakepit_rules::{Mode, Setup};

use super::{Readers, Traffic, frames};

/// The bytes of a turn in a snake game on Colyseus, with its state sync.
const CLASSIC_TARGET: f64 = 16.4;

fn setup(mode: &str, seats: u8, options: &[(&str, &str)]) -> Setup {
    let mut setup = Setup { seats, seed: 1, ..Setup::new(Mode::find(mode).unwrap()) };
    setup.options.extend(options.iter().map(|&(id, choice)| (id.into(), choice.into())));
    setup
}

#[test]
fn a_classic_turn_is_small_at_any_length() {
    let setup = setup("classic", 1, &[]);
    let mut readers = Readers::new(&setup, 0);
    let mut game = frames(&setup);
    for longest in [50, 200, 400, 441] {
        for frame in game.by_ref() {
            readers.send(&frame);
            if frame.scene.players[0].length >= longest {
                break;
            }
        }
        let Traffic { frames, complete, as_changes } = take(&mut readers.traffic);
        let [complete, as_changes] = [complete, as_changes].map(|sum| sum as f64 / frames as f64);
        println!("Up to length {longest}: {complete:.1} bytes a turn, {as_changes:.1} as changes");
        assert!(as_changes <= CLASSIC_TARGET);
    }
}

#[test]
fn changes_take_at_most_a_fifth_of_the_bytes_in_a_room() {
    for setup in [
        setup("versus", 4, &[]),
        setup("versus", 8, &[]),
        setup("arena", 26, &[("field", "closing")]),
        setup("bomber", 1, &[]),
        setup("bomber", 4, &[]),
    ] {
        let mut readers = Readers::new(&setup, 0);
        frames(&setup).for_each(|frame| readers.send(&frame));
        let Traffic { frames, complete, as_changes } = readers.traffic;
        let seconds = setup.interval().as_secs_f64() * frames as f64;
        let [complete, as_changes] = [complete, as_changes].map(|sum| sum as f64 / seconds);
        let Setup { mode, seats, .. } = setup;
        println!("{mode} of {seats}: {complete:.0} bytes a second, {as_changes:.0} as changes");
        assert!(as_changes <= complete / 5.0);
    }
}
