//! A player's medals, stars, badges and daily streak, from the awards that their results have earned.

use std::{collections::HashSet, sync::Arc};

use jiff::civil::Date;
use snakepit_rules::{
    Award, AwardKind, Medal, Mode, Playback, Recording, Setup, StageGoals, Strength, awards,
    open_option::{MAP, PRACTICE, day_of_table},
};

use crate::{
    error::Result,
    limits::{JobLength, Peer},
    rulebook::{Rulebook, tables_of_course, whole_course},
    secret::Hashed,
    store::{Earned, Store, UncountedResult},
};

/// A streak forgives a missed day if it has forgiven no other within this many days.
const DAYS_BETWEEN_MISSES: usize = 7;

/// Everything that one player key has earned.
#[derive(Default)]
pub struct Progress(Vec<Earned>);

pub struct EarnedMedal {
    pub medal: Medal,
    pub result_id: i64,
}

impl Progress {
    /// Reads a key's awards. The key's results from earlier releases are counted first.
    pub async fn of(store: &Store, key: Hashed, peer: &Peer) -> Result<Self> {
        count_old_results(store, Some(key), peer).await?;
        Ok(Self(store.awards_of(key).await?))
    }

    fn of_kind(&self, kind: AwardKind) -> impl Iterator<Item = &Earned> {
        self.0.iter().filter(move |earned| earned.kind == kind as u8)
    }

    /// Returns the result that earned an award, or `None` if the player does not have it.
    pub fn result_of(&self, kind: AwardKind, subject: &str, level: u8) -> Option<i64> {
        let found = self.of_kind(kind).find(|own| own.subject == subject && own.level == level);
        found.map(|earned| earned.result_id)
    }

    /// Returns the best medal among those whose subjects are chosen.
    pub fn best_medal(&self, is_chosen: impl Fn(&str) -> bool) -> Option<EarnedMedal> {
        let chosen = self.of_kind(AwardKind::Medal).filter(|own| is_chosen(&own.subject));
        let best = chosen.max_by_key(|own| own.level)?;
        Some(EarnedMedal { medal: Medal::of_level(best.level)?, result_id: best.result_id })
    }

    pub fn stars_on(&self, stage: &StageGoals) -> usize {
        self.of_kind(AwardKind::Star).filter(|own| own.subject == stage.id).count()
    }

    pub fn daily_streak(&self, today: Date) -> u32 {
        let days = self.of_kind(AwardKind::Medal).filter_map(|own| day_of_table(&own.subject));
        streak(&days.filter_map(|day| day.parse().ok()).collect(), today)
    }

    /// Returns how many stages of a setup's course the player has cleared, in a run of the whole
    /// course or one by one. A run that earned no stars, such as one on a chosen seed, counts too.
    pub async fn stages_cleared(
        &self,
        store: &Store,
        rulebook: &Rulebook,
        setup: &Setup,
        key: Hashed,
    ) -> Result<usize> {
        let course = rulebook.course_of(setup)?;
        let tables = tables_of_course(Mode::find(&setup.mode)?, setup);
        let in_one_run = store.stages_cleared(key, &tables).await?;
        let later = course.iter().flat_map(|course| course.goals()).skip(in_one_run);
        Ok(in_one_run + later.take_while(|stage| self.stars_on(stage) > 0).count())
    }
}

/// Returns a key's best time in milliseconds on each of the first `count` stages of a setup's
/// course, whether it played the whole course or that stage by itself.
pub async fn best_times(
    store: &Store,
    setup: &Setup,
    key: Hashed,
    count: usize,
) -> Result<Vec<Option<i64>>> {
    let mut setup = whole_course(setup);
    let in_runs = store.best_splits(key, &setup.table()).await?;
    let mut times = Vec::new();
    for index in 0..count {
        setup.options.insert(PRACTICE.into(), (index + 1).to_string());
        let alone = store.best_splits(key, &setup.table()).await?;
        times.push(alone.first().into_iter().chain(in_runs.get(index)).min().copied());
    }
    Ok(times)
}

/// Counts the days with a medal, back from today until a missed day can't be forgiven.
fn streak(days: &HashSet<Date>, today: Date) -> u32 {
    let mut count = 0;
    let mut last_forgiven = None;
    let earlier = std::iter::successors(Some(today), |day| day.yesterday().ok());
    for (age, day) in earlier.enumerate() {
        if days.contains(&day) {
            count += 1;
        } else if age > 0
            && last_forgiven.replace(age).is_some_and(|last| age - last < DAYS_BETWEEN_MISSES)
        {
            break;
        }
    }
    count
}

/// Replays the results that earlier releases stored, of one key or of all, and stores their awards.
pub async fn count_old_results(store: &Store, key: Option<Hashed>, peer: &Peer) -> Result<()> {
    loop {
        let results = store.uncounted_results(key).await?;
        if results.is_empty() {
            return Ok(());
        }
        let counted = peer.run_job(JobLength::Short, move |job| {
            let count = |mut result| {
                let awards = replay(&mut result, || job.keep_going());
                (result, awards.unwrap_or_default())
            };
            let counted = Vec::from_iter(results.into_iter().map(count));
            // A job that was cut short has not seen every award.
            Ok(if job.keep_going() { counted } else { Vec::new() })
        });
        store.count_results(&counted.await?).await?;
    }
}

/// Returns what a result has earned, or `None` if it can earn nothing or its recording is damaged.
fn replay(
    result: &mut UncountedResult,
    mut keep_going: impl FnMut() -> bool,
) -> Option<Vec<Award>> {
    let recording = Arc::new(Recording::parse(std::mem::take(&mut result.recording)).ok()?);
    let Recording { setup, roster, .. } = &*recording;
    let seat = result.seat?;
    if roster.get(usize::from(seat))?.bot || setup.options.contains_key(MAP) {
        return None;
    }
    let mut playback = Playback::new(recording.clone()).ok()?;
    while playback.advance().ok()? {
        keep_going().then_some(())?;
    }
    // Release 0.1.0 did not store how strong its bots were, so a win against them earns bronze.
    let had_unknown_bots = result.seats == Some(0) && roster.iter().any(|player| player.bot);
    let strength = result.bot_strength.as_deref().and_then(Strength::find);
    let strength = strength.or(had_unknown_bots.then_some(Strength::Easy));
    let mode = setup.check().ok()?;
    Some(awards(mode, &setup.table(), (mode.medals)(setup), playback.game(), seat, strength))
}

#[cfg(test)]
mod tests {
    use jiff::{ToSpan, civil::date};

    use super::*;

    /// The streak for a calendar that ends today, in which `x` is a day with a medal.
    fn streak_of(calendar: &str) -> u32 {
        let today = date(2027, 3, 5);
        let days = today.series(-1.day()).zip(calendar.chars().rev());
        streak(&days.filter(|&(_, mark)| mark == 'x').map(|(day, _)| day).collect(), today)
    }

    #[test]
    fn a_streak_forgives_one_missed_day_a_week_and_waits_for_today() {
        for (calendar, expected) in [
            (".", 0),
            ("xxx", 3),
            ("xxx.", 3),
            ("xxx..", 3),
            ("xxx...", 0),
            ("xxx.x", 4),
            ("xxx..x", 1),
            ("xx.xxxxx.x", 6),
            ("xx.xxxxxx.x", 9),
        ] {
            assert_eq!(streak_of(calendar), expected, "{calendar}");
        }
    }
}
