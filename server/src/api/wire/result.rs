//! Converts game endings, stored results and unfinished games to protocol messages.

use snakepit_proto::v1 as proto;
use snakepit_rules::Fate;

use super::{
    frame::frame,
    time::{duration, duration_of_millis, timestamp},
};
use crate::{
    api::{variants::same_variant, wording},
    matches::Ending,
    results::{Pace, Unranked},
    store::{FinishedMatch, KeptGame, Placing, Score},
};

/// Returns the message that ends a player's game. `placing` is `None` while the result is waiting
/// to be stored.
pub fn game_over(ending: &Ending, placing: Option<Placing>) -> proto::GameOver {
    let Ending { view, result, .. } = ending;
    let frame = frame(view.clone(), 0);
    let player = view.scene.players.get(usize::from(view.seat)).copied().unwrap_or_default();
    let shown = frame.players.get(usize::from(view.seat)).and_then(|player| player.fate.as_ref());
    let unranked = match (result.unranked, placing) {
        (Some(reason), _) => same_variant!(reason, Unranked as Unranked:
            NoPoints ChosenSeed LoadedSave Bot Race Practice OwnMap EarlierDay Lockstep DayClosed
            TooFast TooSlow AfterRemoval NotCleared Unrecorded),
        (None, Some(Placing { outdone: true, .. })) => proto::Unranked::Outdone,
        (None, None) => proto::Unranked::Pending,
        (None, Some(Placing { rank: 0, .. })) => proto::Unranked::OutsideTopTen,
        (None, Some(_)) => proto::Unranked::Unspecified,
    };
    let storage = match placing {
        _ if result.unranked == Some(Unranked::Unrecorded) => proto::Storage::Unrecorded,
        Some(_) => proto::Storage::Stored,
        None => proto::Storage::Pending,
    };
    let description = wording::describe(&view.scene, view.seat, &view.roster);
    proto::GameOver {
        cause: shown.map_or(0, |fate| fate.cause),
        wording: description.as_ref().map(wording::wording),
        description: description.unwrap_or_default().english,
        rank: placing.map_or(0, |placing| placing.rank),
        unranked: unranked.into(),
        unranked_description: wording::explain(unranked).into(),
        storage: storage.into(),
        result_id: placing.map_or(0, |placing| placing.id as u64),
        won: player.fate.is_some_and(|fate| fate.won),
        score: player.score,
        length: player.length,
        duration: Some(duration(result.duration)),
        place: result.place,
        seats: view.roster.len() as u32,
        gained_nothing: !result.has_gained,
        personal_best: result.has_gained && placing.is_some_and(|placing| placing.personal_best),
        splits: result.splits.iter().copied().map(duration).collect(),
        ghost_score: view.ghost.as_ref().map(|ghost| ghost.final_score),
        frame: Some(frame),
    }
}

/// Returns the name that the command line prints for how a bot's game ended, such as `hit_wall`.
pub fn cause_id(fate: &Fate) -> String {
    wording::cause_name(wording::cause(fate, true))
}

pub fn score(score: Score) -> proto::ScoreEntry {
    let pace = score.pace.map(|pace| same_variant!(pace, Pace as Pace: Fast Slow));
    proto::ScoreEntry {
        id: score.id as u64,
        player_name: score.player_name,
        score: score.score,
        length: score.length,
        place: score.place,
        duration: Some(duration_of_millis(score.duration_ms)),
        wall_time: score.wall_ms.map(duration_of_millis),
        pace: pace.unwrap_or_default().into(),
        date: Some(timestamp(score.ended_at)),
        seats: score.seats,
        bots: score.bots,
        bot_strength: score.bot_strength.unwrap_or_default(),
        splits: score.splits_ms.into_iter().map(duration_of_millis).collect(),
    }
}

/// Converts a finished match. Anyone who has a room's code can join the room, so a private room's
/// code is included only if the caller already knows it.
pub fn finished_match(found: FinishedMatch, knows_the_room: bool) -> proto::FinishedMatch {
    let results = found.results;
    let standings = found.standings.into_iter().zip(0..=u8::MAX);
    let standings = standings.map(|(standing, seat)| proto::Standing {
        seat: seat.into(),
        name: standing.name,
        bot: standing.bot,
        place: standing.place,
        won: standing.won,
        score: standing.score,
        result_id: results.get(&seat).map_or(0, |&id| id as u64),
    });
    let shows_room = found.room_is_public || knows_the_room;
    proto::FinishedMatch {
        result_id: results.values().next().map_or(0, |&id| id as u64),
        mode: found.mode,
        options: found.options,
        date: Some(timestamp(found.ended_at)),
        turns: found.turns,
        duration: Some(duration_of_millis(found.duration_ms)),
        room_code: found.room_code.filter(|_| shows_room).unwrap_or_default(),
        standings: standings.collect(),
    }
}

pub fn kept_game(game: KeptGame) -> proto::KeptGame {
    proto::KeptGame {
        id: game.match_id as u64,
        mode: game.mode,
        score: game.score,
        duration: Some(duration_of_millis(game.duration_ms)),
        date: Some(timestamp(game.kept_at)),
    }
}
