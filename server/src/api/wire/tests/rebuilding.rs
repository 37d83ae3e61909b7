//! Checks that rebuilt frames equal the complete frames, in every mode and with any options.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use snakepit_rules::{MODES, Setup};

use super::{Readers, frames};

const TURNS: usize = 600;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rebuilt_frames_equal_the_complete_frames(
        seed in any::<u64>(),
        choices in any::<[Index; 8]>(),
        seats in any::<Index>(),
        skips_one_in in 2..30u32,
    ) {
        for mode in MODES {
            let mut setup = Setup { seed, ..Setup::new(mode) };
            setup.seats = *seats.get(&Vec::from_iter(mode.seats.min..=mode.seats.max));
            for (option, choice) in mode.options.iter().zip(&choices) {
                setup.options.insert(option.id.into(), choice.get(option.choices).id.into());
            }
            prop_assume!(setup.create().is_ok());

            let mut in_step = Readers::new(&setup, 0);
            let mut skipping = Readers::new(&setup, u32::from(setup.seats) - 1);
            for frame in frames(&setup).take(TURNS) {
                if !frame.scene.turn.is_multiple_of(skips_one_in) {
                    skipping.send(&frame);
                }
                in_step.send(&frame);
            }
            prop_assert!(in_step.traffic.as_changes < in_step.traffic.complete, "{}", mode.id);
        }
    }
}
