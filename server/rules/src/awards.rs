//! Medals and stars, and the list of everything that a game has earned.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{BADGES, Game, Mode, Seat, Strength};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze = 1,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// Returns the medal that an [`Award::level`] stands for.
    pub fn of_level(level: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|&medal| medal as u8 == level)
    }
}

/// What earns the medals on one leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medals {
    /// The scores that bronze, silver and gold take.
    Scores([u32; 3]),
    /// Wins against easy, medium and hard bots.
    Wins,
}

impl Medals {
    /// Returns the [`Award::subject`] of these medals, which always begins with `MODE/`. Wins count
    /// for the whole mode, whatever its options are.
    pub fn subject(self, mode: &Mode, leaderboard: &str) -> String {
        match self {
            Self::Scores(_) => leaderboard.into(),
            Self::Wins => format!("{}/", mode.id),
        }
    }

    fn earned(self, game: &dyn Game, seat: Seat, bots: Option<Strength>) -> Option<Medal> {
        let player = game.player(seat);
        match self {
            Self::Scores(scores) => {
                let reached = Medal::ALL.into_iter().zip(scores);
                reached.rev().find(|&(_, score)| player.score >= score).map(|(medal, _)| medal)
            }
            Self::Wins => player.fate.filter(|fate| fate.won).and(bots).map(|bots| match bots {
                Strength::Easy => Medal::Bronze,
                Strength::Medium => Medal::Silver,
                Strength::Hard | Strength::Expert => Medal::Gold,
            }),
        }
    }
}

/// What a star asks of a player who clears a stage or a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Star {
    Cleared,
    /// The par time, in seconds.
    Within(u32),
    /// The most changes of direction.
    FewTurns(u32),
    /// The length that the snake must have at the end.
    Length(u32),
    /// No more poison than the mission asks for.
    NoSparePoison,
    /// No more gates than the mission asks for.
    NoSpareGate,
    NoLifeLost,
    AllPowerUps,
    /// The most bombs that each player may drop.
    FewBombs(u32),
}

/// How a stage or a floor was cleared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clear {
    pub time: Duration,
    pub turns_made: u32,
    pub length: u32,
    pub spare_poison: u32,
    pub spare_gates: u32,
    pub lives_lost: u32,
    pub power_ups_missed: u32,
    pub bombs: u32,
}

/// The stars of one stage or floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StageGoals {
    /// The [`Award::subject`] of its stars.
    pub id: String,
    /// A star's [`Award::level`] is its position here, from 1.
    pub stars: Vec<Star>,
}

impl StageGoals {
    pub(crate) fn new(id: String, (par, third): (u32, Star)) -> Self {
        Self { id, stars: vec![Star::Cleared, Star::Within(par), third] }
    }

    pub(crate) fn earned(&self, clear: Clear) -> impl Iterator<Item = Award> {
        let is_met = move |star: Star| match star {
            Star::Cleared => true,
            Star::Within(seconds) => clear.time <= Duration::from_secs(seconds.into()),
            Star::FewTurns(most) => clear.turns_made <= most,
            Star::Length(least) => clear.length >= least,
            Star::NoSparePoison => clear.spare_poison == 0,
            Star::NoSpareGate => clear.spare_gates == 0,
            Star::NoLifeLost => clear.lives_lost == 0,
            Star::AllPowerUps => clear.power_ups_missed == 0,
            Star::FewBombs(most) => clear.bombs <= most,
        };
        let met = (1..).zip(&self.stars).filter(move |&(_, &star)| is_met(star));
        met.map(|(level, _)| Award { kind: AwardKind::Star, subject: self.id.clone(), level })
    }
}

/// The database stores these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AwardKind {
    Medal = 1,
    Star = 2,
    Badge = 3,
}

/// One medal, star or badge. Players keep these, so a subject must never be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub kind: AwardKind,
    /// The leaderboard of a medal, the stage of a star, or the id of a badge.
    pub subject: String,
    /// Which of the subject's medals or stars this is, from 1.
    pub level: u8,
}

/// Returns what a seat has earned in a game. `bots` is the strength of the built-in opponents.
pub fn awards(
    mode: &Mode,
    leaderboard: &str,
    medals: Option<Medals>,
    game: &dyn Game,
    seat: Seat,
    bots: Option<Strength>,
) -> Vec<Award> {
    let medal = medals.and_then(|medals| {
        let level = medals.earned(game, seat, bots)? as u8;
        Some(Award { kind: AwardKind::Medal, subject: medals.subject(mode, leaderboard), level })
    });
    let badges = BADGES.iter().filter(|badge| badge.is_earned(mode, game, seat));
    let badges =
        badges.map(|badge| Award { kind: AwardKind::Badge, subject: badge.id.into(), level: 1 });
    medal.into_iter().chain(game.stars()).chain(badges).collect()
}
