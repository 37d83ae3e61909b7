//! Converts a player's medals, stars and badges to protocol messages.

use jiff::civil::Date;
use snakepit_proto::v1 as proto;
use snakepit_rules::{
    AwardKind, BADGES, Course, MODES, Medal, Medals, Mode, Setup, StageGoals, Star,
    open_option::day_of_table,
};

use super::{frame::picture, time::duration_of_millis};
use crate::{
    api::variants::same_variant,
    records::{EarnedMedal, Progress},
};

pub fn progress(progress: &Progress, today: Date) -> proto::GetProgressResponse {
    let badges = BADGES.iter().map(|badge| {
        let result_id = progress.result_of(AwardKind::Badge, badge.id, 1);
        proto::Badge {
            id: badge.id.into(),
            mode: badge.mode.into(),
            title: badge.title.into(),
            description: badge.description.into(),
            earned: result_id.is_some(),
            result_id: result_id.unwrap_or(0) as u64,
        }
    });
    let day = today.to_string();
    let daily = progress.best_medal(|table| day_of_table(table) == Some(&day));
    proto::GetProgressResponse {
        games: MODES.iter().map(|mode| game(mode, progress)).collect(),
        badges: badges.collect(),
        daily_streak: progress.daily_streak(today),
        daily_medal: medal(daily.map(|earned| earned.medal)),
    }
}

fn game(mode: &Mode, progress: &Progress) -> proto::GameProgress {
    let courses = Course::built_in().iter().filter(|_| !mode.maps.is_empty());
    let floors = snakepit_rules::floors().iter().filter(|_| mode.campaign.is_some());
    let stages =
        Vec::from_iter(courses.flat_map(Course::goals).chain(floors.map(|(goals, _)| goals)));
    let best = progress.best_medal(|subject| subject.split('/').next() == Some(mode.id));
    proto::GameProgress {
        mode: mode.id.into(),
        medal: medal(best.map(|earned| earned.medal)),
        stars: stages.iter().map(|stage| progress.stars_on(stage) as u32).sum(),
        max_stars: stages.iter().map(|stage| stage.stars.len() as u32).sum(),
    }
}

fn medal(medal: Option<Medal>) -> i32 {
    medal.map_or(0, |medal| same_variant!(medal, Medal: Bronze Silver Gold).into())
}

pub fn table_medals(mode: &Mode, setup: &Setup, progress: &Progress) -> Option<proto::TableMedals> {
    let medals = (mode.medals)(setup)?;
    let subject = medals.subject(mode, &setup.table());
    let best = progress.best_medal(|own| own == subject);
    let (held, result_id) = best.map(|EarnedMedal { medal, result_id }| (medal, result_id)).unzip();
    let count = held.map_or(0, |medal| medal as usize);
    let scores = if let Medals::Scores(scores) = medals { scores.to_vec() } else { Vec::new() };
    Some(proto::TableMedals {
        medal: medal(held),
        result_id: result_id.unwrap_or(0) as u64,
        next: medal(Medal::ALL.get(count).copied()),
        next_score: scores.get(count).copied().unwrap_or(0),
        scores,
    })
}

/// Returns a player's record on each stage of a course. `best_ms` has an entry for each stage that
/// the player has cleared.
pub fn stages(
    course: &Course,
    best_ms: &[Option<i64>],
    progress: &Progress,
    with_pictures: bool,
) -> Vec<proto::StageRecord> {
    let mut pictures = course.pictures().map(picture);
    let records = course.stages().zip(course.goals()).enumerate().map(|(index, (stage, goals))| {
        proto::StageRecord {
            title: stage.name.clone(),
            title_id: stage.name_id.clone(),
            reached: index <= best_ms.len(),
            best_time: best_ms.get(index).copied().flatten().map(duration_of_millis),
            stars: stars(goals, progress),
            picture: with_pictures.then(|| pictures.next()).flatten(),
        }
    });
    records.collect()
}

/// Like `stages`, for the floors of the campaign.
pub fn floors(
    best_ms: &[i64],
    progress: &Progress,
    with_pictures: bool,
) -> Vec<proto::StageRecord> {
    let floors = snakepit_rules::floors();
    let cleared = floors.iter().take_while(|(goals, _)| progress.stars_on(goals) > 0).count();
    let records = floors.iter().enumerate().map(|(index, (goals, example))| proto::StageRecord {
        reached: index <= cleared,
        best_time: best_ms.get(index).copied().map(duration_of_millis),
        stars: stars(goals, progress),
        picture: with_pictures.then(|| picture(example.clone())),
        ..proto::StageRecord::default()
    });
    records.collect()
}

fn stars(goals: &StageGoals, progress: &Progress) -> Vec<proto::Star> {
    use proto::StarKind as Kind;
    let stars = (1..).zip(&goals.stars).map(|(level, &star)| {
        let (kind, value) = match star {
            Star::Cleared => (Kind::Cleared, 0),
            Star::Within(seconds) => (Kind::Within, seconds),
            Star::FewTurns(most) => (Kind::FewTurns, most),
            Star::Length(least) => (Kind::Length, least),
            Star::NoSparePoison => (Kind::NoSparePoison, 0),
            Star::NoSpareGate => (Kind::NoSpareGate, 0),
            Star::NoLifeLost => (Kind::NoLifeLost, 0),
            Star::AllPowerUps => (Kind::AllPowerUps, 0),
            Star::FewBombs(most) => (Kind::FewBombs, most),
        };
        let result_id = progress.result_of(AwardKind::Star, &goals.id, level);
        let earned = result_id.is_some();
        proto::Star { kind: kind.into(), value, earned, result_id: result_id.unwrap_or(0) as u64 }
    });
    stars.collect()
}
