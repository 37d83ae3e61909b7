//! The daily game, whose seed and options are derived from the date and a secret.

use std::sync::OnceLock;

use jiff::{SignedDuration, Timestamp, civil::Date, tz::Offset};
use snakepit_rules::{
    DAILY, Setup,
    open_option::{DAY, day_of_table},
};

use crate::{
    error::{Error, Result},
    secret::Hashed,
};

/// The value of the `day` option that means the current date in UTC.
pub const TODAY: &str = "today";

pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

/// The grace period after midnight, in which a daily game that began before midnight still counts.
const OVERTIME: SignedDuration = SignedDuration::from_hours(1);

/// Which games can still enter the leaderboard of a daily game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayPhase {
    /// The day has not ended, so every game counts.
    Open,
    /// The day has just ended, and only games that began before midnight count.
    Overtime,
    /// No more games count.
    Closed,
}

impl DayPhase {
    /// Returns a leaderboard's phase at a Unix time in milliseconds, or `None` if the leaderboard
    /// is not for a daily game.
    pub fn of(leaderboard: &str, time: i64) -> Option<Self> {
        let day: Date = day_of_table(leaderboard)?.parse().ok()?;
        let time = Offset::UTC.to_datetime(Timestamp::from_millisecond(time).ok()?);
        Some(if time.date() <= day {
            Self::Open
        } else if time.saturating_sub(OVERTIME).date() <= day {
            Self::Overtime
        } else {
            Self::Closed
        })
    }
}

#[derive(Default)]
pub struct Days {
    /// The secret is stored in the database, so all servers that share the database have the same
    /// daily games.
    secret: OnceLock<Vec<u8>>,
}

impl Days {
    pub fn set_secret(&self, secret: Vec<u8>) {
        self.secret.get_or_init(|| secret);
    }

    /// Derives a secret for another purpose. The derived secret reveals nothing about the daily
    /// games.
    pub fn secret_for(&self, purpose: &str) -> Hashed {
        Hashed::of([self.secret.get().map_or(&[][..], Vec::as_slice), purpose.as_bytes()].concat())
    }

    /// Sets the seed and the options of the daily game for `day`. Fails if that day is in the
    /// future.
    pub(super) fn apply(&self, day: &str, today: Date, setup: &mut Setup) -> Result<()> {
        let day = if day == TODAY { today } else { day.parse().map_err(|_| Error::BadDay)? };
        if day > today {
            return Err(Error::DayNotBegun { day: day.to_string(), today: today.to_string() });
        }
        let secret = self.secret.get().ok_or(Error::NoDailyGame)?;
        let draw = |what: &str| {
            let Hashed(bytes) =
                Hashed::of([secret.as_slice(), format!("{day} {what}").as_bytes()].concat());
            u64::from_le_bytes(std::array::from_fn(|index| bytes[index]))
        };
        setup.seed = draw("seed");
        setup.options = Setup::new(DAILY.mode).options;
        for &(id, choices) in DAILY.drawn {
            let choice = choices[(draw(id) % choices.len() as u64) as usize];
            setup.options.insert(id.into(), choice.into());
        }
        setup.options.insert(DAY.into(), day.to_string());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use jiff::{ToSpan, civil::date};

    use super::*;

    fn game(secret: &str, day: &str) -> Result<Setup> {
        let days = Days::default();
        let mut setup = Setup::new(DAILY.mode);
        days.set_secret(secret.into());
        days.apply(day, date(2027, 3, 1), &mut setup).map(|()| setup)
    }

    #[test]
    fn a_game_follows_from_the_secret_and_the_date_alone() {
        assert_eq!(game("a", TODAY), game("a", "2027-03-01"));
        assert_ne!(game("a", TODAY).unwrap().seed, game("b", TODAY).unwrap().seed);
        assert_eq!(game("a", "2027-02-28").unwrap().table(), "classic/1 day=2027-02-28");
        assert!(matches!(game("a", "2027-03-02"), Err(Error::DayNotBegun { .. })));
        assert_eq!(game("a", "2027-02-30"), Err(Error::BadDay));
    }

    #[test]
    fn a_day_is_open_until_midnight_and_closes_an_hour_later() {
        let hour = 3_600_000;
        let phases = [24 * hour - 1, 24 * hour, 25 * hour - 1, 25 * hour]
            .map(|time| DayPhase::of("classic/1 day=1970-01-01", time).unwrap());
        use DayPhase::*;
        assert_eq!(phases, [Open, Overtime, Overtime, Closed]);
        assert_eq!(DayPhase::of("classic/1 speed=fast", 0), None);
    }

    #[test]
    fn each_day_of_a_month_can_be_played_and_few_are_alike() {
        let days = date(2027, 1, 1).series(1.day()).take(31);
        let games = Vec::from_iter(days.map(|day| game("a", &day.to_string()).unwrap()));
        assert!(games.iter().all(|setup| setup.create().is_ok()));
        assert_eq!(BTreeSet::from_iter(games.iter().map(|setup| setup.seed)).len(), 31);
        let options = games.into_iter().map(|mut setup| {
            setup.options.remove(DAY);
            setup.options
        });
        assert!(BTreeSet::from_iter(options).len() >= 20);
    }
}
