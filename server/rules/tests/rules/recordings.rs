//! The recording format, and what its reader does with damage.

use std::sync::{Arc, LazyLock};

use proptest::{prelude::*, sample::Index};
use snakepit_rules::{
    Damage, Direction, Input, Intervention, MODES, Match, Recording,
    RecordingError::{self, Damaged},
    Replay, Setup,
};

use crate::play::{Table, cases, parse, roster, setup};

/// A short recording of each mode.
static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    MODES.iter().map(|mode| Table::new(&Setup::new(mode)).play_to(120).recording()).collect()
});

fn open(bytes: Vec<u8>) -> Result<Replay, RecordingError> {
    Replay::open(Arc::new(Recording::parse(bytes)?), || true)
}

/// Mends the CRC, so that a change gets past the envelope.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some((sealed, crc)) = bytes.split_last_chunk_mut() {
        *crc = crc32fast::hash(sealed).to_le_bytes();
    }
    bytes
}

/// Classic's recording at turn 0, with these entries and this last turn.
fn forged(entries: &[u8], turns: u32) -> Option<RecordingError> {
    let played = Match::start(&setup("classic", 1, &[]), &roster(1)).unwrap();
    let bytes = [played.journal(), entries, &turns.to_le_bytes(), &played.seal()[4..]].concat();
    open(resealed(bytes)).err()
}

#[test]
fn the_format_is_as_documented() {
    let setup = Setup { options: [].into(), ..setup("classic", 300, &[]) };
    let mut played = Match::start(&setup, &roster(1)).unwrap();
    for key in [Direction::Up, Direction::Up, Direction::Left] {
        played.step(|_| key.into());
    }
    played.intervene(Intervention::Finish(0));
    let parts: [&[u8]; 4] = [
        b"SNAKEPIT\x01",
        b"\x07classic\x01\xAC\x02\x01\0\0\0",
        b"\x01\x08Player_0\x01",
        &[0, 0, 1, 2, 0, 8, 1, 0, 128],
    ];
    let checksum = played.game().checksum().to_le_bytes();
    let unsealed = [&parts.concat()[..], &[3, 0, 0, 0], &checksum, &[0; 4]].concat();
    assert_eq!(played.recording(), resealed(unsealed));
}

#[test]
fn a_snake_that_eats_without_a_key_has_gained_nothing_and_a_restore_remembers_who_steered() {
    let plays = |seed, steers: bool| {
        let setup = setup("arena", seed, &[]);
        let mut played = Match::start(&setup, &roster(setup.seats)).unwrap();
        // The action key does not change the course.
        played.step(|_| if steers { Input::ACTION } else { Input::NONE });
        while played.game().player(0).fate.is_none() && played.step(|_| Input::NONE) {}
        played
    };
    let eats_and_loses =
        |played: Match| played.game().has_gained(0) && played.game().player(0).place > 1;
    let lucky = |seed: &u64| [false, true].iter().all(|&it| eats_and_loses(plays(*seed, it)));
    let seed = (0..500).find(lucky).expect("a fruit lies ahead with some seed");
    for steers in [false, true] {
        let played = plays(seed, steers);
        let recording = Arc::new(Recording::parse(played.recording()).unwrap());
        let restored = Match::restore(&recording).unwrap();
        assert_eq!([played.has_gained(0), restored.has_gained(0)], [steers; 2]);
    }
}

#[test]
fn any_cut_or_flipped_bit_is_refused() {
    let sample = &SAMPLES[0];
    assert!(open(sample.clone()).is_ok());
    for index in 0..sample.len() {
        assert!(Recording::parse(sample[..index].to_vec()).is_err());
        let mut flipped = sample.clone();
        flipped[index] ^= 1 << (index % 8);
        assert!(Recording::parse(flipped).is_err());
    }
}

#[test]
fn foreign_and_newer_files_are_named_as_such() {
    let with = |index: usize, byte| {
        let mut bytes = SAMPLES[0].clone();
        bytes[index] = byte;
        open(resealed(bytes)).err().unwrap().to_string()
    };
    assert_eq!(with(0, b'P'), "This is not a Snakepit recording.");
    assert_eq!(with(8, 4), "The recording uses format 4, which needs a newer version of Snakepit.");
    assert!(
        with(17, 2).ends_with("Version 2 of the Classic rules needs a newer version of Snakepit.")
    );
}

#[test]
fn moves_that_do_not_fit_are_refused() {
    assert_eq!(forged(&[], 0), None);
    assert_eq!(forged(&[0, 0, 1], 2), Some(Damaged(Damage::BadChecksum)));
    assert_eq!(forged(&[], 1), Some(Damaged(Damage::StopsEarly)));
    assert_eq!(forged(&[0, 0, 1], 50), Some(Damaged(Damage::StopsEarly)));
    assert_eq!(forged(&[5, 0, 1], 2), Some(Damaged(Damage::LateMove)));
    assert_eq!(forged(&[0, 1, 1], 1), Some(Damaged(Damage::BadMove)));
    assert_eq!(forged(&[0, 0, 99], 1), Some(Damaged(Damage::BadMove)));
    assert_eq!(forged(&[0, 0, 1].repeat(300), 0), Some(Damaged(Damage::TooManyMoves)));
    assert_eq!(forged(&[0, 0, 132].repeat(200), 0), None);
    assert_eq!(forged(&[0, 0, 132].repeat(201), 0), Some(Damaged(Damage::TooManyLoads)));
    assert_eq!(
        forged(&[], 200_001),
        Some(RecordingError::TooLong { turns: 200_001, limit: 200_000 })
    );
}

#[test]
fn opening_gives_up_when_its_time_is_over() {
    let opened = Replay::open(parse(SAMPLES[0].clone()), || false);
    assert_eq!(opened.err(), Some(RecordingError::TooSlow));
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn arbitrary_bytes_are_refused(bytes: Vec<u8>) {
        prop_assert!(open(resealed([b"SNAKEPIT\x01", &bytes[..]].concat())).is_err());
        prop_assert!(open(bytes).is_err());
    }

    #[test]
    fn altered_and_resealed_recordings_never_panic(
        sample: Index,
        edits in prop::collection::vec((any::<Index>(), any::<u8>(), 0..3), 1..4),
    ) {
        let mut bytes = sample.get(&SAMPLES).clone();
        for (place, byte, kind) in edits {
            let index = place.index(bytes.len());
            match kind {
                0 => bytes[index] = byte,
                1 => bytes.insert(index, byte),
                _ => bytes[index] ^= 1 << (byte % 8),
            }
        }
        if let Ok(replay) = open(resealed(bytes)) {
            prop_assert_eq!(replay.seek(u32::MAX).game().turn(), replay.recording().turns);
        }
    }
}
