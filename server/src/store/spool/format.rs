//! The format of a spool record: a `Header` and a `Checkpoint`, encoded by postcard.
//!
//! Postcard stores fields by position, so any change to `Checkpoint` or to a type inside it changes
//! the format. The test below fails when that happens. A released version must stay readable: copy
//! its types into this file before you change them, and raise `VERSION`.

use serde::{Deserialize, Serialize};

pub const VERSION: u8 = 1;

/// The header of a record. Every record has its own copy, so that it stays usable if other records
/// are damaged.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Header {
    /// The format's version. It must remain the first byte in all future versions.
    pub version: u8,
    pub database_id: [u8; 32],
    pub is_sqlite: bool,
    /// The number of records in the file, which reveals whether any are missing.
    pub records: u64,
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use snakepit_rules::{Award, AwardKind, Strength};

    use crate::{
        identity::Tag,
        results::*,
        secret::Hashed,
        store::{Afterwards, Checkpoint, Progress, RoomState},
    };

    /// Neighbouring fields of one type have different values, so that swapping two is noticed.
    #[test]
    fn a_checkpoint_is_encoded_as_version_1_has_it() {
        let standing = Standing { name: "a".into(), bot: true, score: 1, place: 2, won: false };
        let outcome =
            Outcome { turns: 3, duration: Duration::new(4, 5), standings: vec![standing] };
        let seat = SeatResult {
            seat: 6,
            name: "b".into(),
            key: Some(Hashed([7; 32])),
            address: Some(Tag([8; 6])),
            token: Some(Hashed([9; 32])),
            score: 10,
            length: 11,
            place: 12,
            has_gained: true,
            duration: Duration::from_secs(13),
            wall: Duration::from_secs(14),
            pace: Some(Pace::Slow),
            splits: vec![Duration::from_secs(15)],
            unranked: Some(Unranked::AfterRemoval),
            awards: vec![Award { kind: AwardKind::Star, subject: "n".into(), level: 38 }],
        };
        let results = MatchResults {
            match_id: 16,
            leaderboard: "c".into(),
            opponents: Opponents { seats: 17, bots: 18, bot_strength: Some(Strength::Hard) },
            ended_at: 19,
            race_result_id: Some(20),
            recording: vec![21],
            is_partial: true,
            listing: Listing {
                mode: "d".into(),
                options: [("e".into(), "f".into())].into(),
                room_code: Some("g".into()),
                room_is_public: true,
                outcome: outcome.clone(),
            },
            seats: vec![seat],
        };
        let checkpoint = Checkpoint {
            room_id: 22,
            code: Some("h".into()),
            claim: 23,
            is_new: true,
            afterwards: Afterwards::Delete,
            progress: Some(Progress {
                turn: 24,
                score: 25,
                duration_ms: 26,
                wall_ms: 27,
                chunk: vec![28],
                start: 29,
                seal: Some([30; 16]),
            }),
            state: Some(RoomState {
                json: "i".into(),
                mode: "j".into(),
                private: true,
                phase: "k".into(),
                key: Some(Hashed([31; 32])),
                match_id: Some(32),
                leaderboard: Some("l".into()),
                unranked: Some(Unranked::Lockstep),
                race_result_id: Some(33),
                members: vec![(Hashed([34; 32]), "m".into())],
                left: Some(vec![Hashed([35; 32])]),
            }),
            results: vec![results],
            recordings: vec![WholeRecording { match_id: 36, bytes: vec![37], outcome }],
        };
        let digest = Hashed::of(postcard::to_stdvec(&checkpoint).unwrap());
        assert_eq!(Tag::from(digest).to_string(), "dc86dc907e6e");
    }
}
