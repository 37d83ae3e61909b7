//! The sentences that say how a game ended, and why a result is not ranked.

use snakepit_proto::v1::{Cause, Unranked};
use snakepit_rules::{Board, Fate, Participant, Phrase, Scene, Seat, Stage};

use crate::api::variants::same_variant;

/// Converts the cause of a fate to the protocol's enum. The rules report `Retired` for any winner
/// who stops playing, but the protocol uses `Retired` for bots and `Outlasted` for people.
pub fn cause(fate: &Fate, is_bot: bool) -> Cause {
    match same_variant!(fate.cause, Cause:
        Finished Abandoned TurnLimit ServerStopped LeftField HitSelf HitBlock HitWall HitSnake HeadOn
        Reversed TooShort Starved FilledField ClearedStages Retired Burned Caught Escaped Crushed
        OwnBomb WonMatch LastRound Hazard)
    {
        Cause::Retired if !is_bot => Cause::Outlasted,
        cause => cause,
    }
}

/// The text that follows the name of a player who has cleared a game of only one stage.
pub(super) const CLEARED_ONE_STAGE: &str = "cleared the stage";

/// The text that follows the name of a player whom the host has removed.
pub const REMOVED: &str = "was removed by the host";

/// Returns the stage that the player has cleared, if it was the only stage of the game.
fn only_stage_cleared(cause: Cause, board: &Board) -> Option<&Stage> {
    board.stage.as_ref().filter(|stage| stage.is_only && cause == Cause::ClearedStages)
}

/// Returns the sentence that tells a player how their game ended, or `None` if they are still
/// playing.
pub fn describe(scene: &Scene, seat: Seat, roster: &[Participant]) -> Option<Phrase> {
    let fate = &scene.players.get(usize::from(seat))?.fate?;
    let (cause, other) = cause_and_opponent(fate, seat, roster);
    Some(match only_stage_cleared(cause, &scene.board) {
        Some(Stage { count: 1, .. }) => {
            snakepit_rules::phrase!("ending_cleared_map", "You cleared the stage.")
        }
        Some(&Stage { number, count, .. }) => snakepit_rules::phrase!(
            "ending_cleared_stage",
            "You cleared stage {number} of {count}.",
            number,
            count
        ),
        None => describe_cause(cause, other, fate.won),
    })
}

pub(super) fn describe_cause(cause: Cause, other: Option<&str>, won: bool) -> Phrase {
    let tells_of_the_win = matches!(
        cause,
        Cause::FilledField
            | Cause::ClearedStages
            | Cause::Escaped
            | Cause::Retired
            | Cause::Outlasted
            | Cause::WonMatch
    );
    // A winner may have crashed while playing on, or have won with a team. Neither is the news.
    let cause = if won && !tells_of_the_win { Cause::WonMatch } else { cause };
    let template = words(cause, other).to_player;
    Phrase {
        id: format!("ending_{}", id(cause, template)),
        english: template.replace("{other}", other.unwrap_or_default()),
        values: Vec::from_iter(other.map(|name| ("other".into(), name.into()))),
    }
}

/// Returns the text that other players see after this player's name, such as "hit a wall".
pub fn phrase(fate: &Fate, seat: Seat, roster: &[Participant], board: &Board) -> Phrase {
    let (cause, other) = cause_and_opponent(fate, seat, roster);
    let template = words(cause, other).to_others;
    let (id, english) = match only_stage_cleared(cause, board) {
        Some(_) => ("cleared_stages_one".into(), CLEARED_ONE_STAGE.into()),
        None => (id(cause, template), template.replace("{other}", other.unwrap_or_default())),
    };
    Phrase { id, english, values: Vec::new() }
}

/// Returns the name of a cause in snake case, such as `hit_snake`.
pub fn cause_name(cause: Cause) -> String {
    cause.as_str_name().trim_start_matches("CAUSE_").to_lowercase()
}

/// Returns the id under which a template is translated, such as `hit_snake`. The id ends in `_by`
/// if the template names another player.
pub(super) fn id(cause: Cause, template: &str) -> String {
    let by = if template.contains("{other}") { "_by" } else { "" };
    cause_name(cause) + by
}

/// Returns the cause of a fate, and the name of the player who brought it about, if there is one.
fn cause_and_opponent<'a>(
    fate: &Fate,
    seat: Seat,
    roster: &'a [Participant],
) -> (Cause, Option<&'a str>) {
    let on = |seat: Seat| roster.get(usize::from(seat));
    let cause = cause(fate, on(seat).is_some_and(|player| player.bot));
    (cause, fate.by_seat.and_then(on).map(|other| other.name.as_str()))
}

/// The two English templates for an ending. `{other}` stands for another player's name.
pub(super) struct EndingWords {
    /// The sentence that is shown to the player whose game ended.
    pub to_player: &'static str,
    /// The text that everyone else sees after that player's name.
    pub to_others: &'static str,
}

pub(super) fn words(cause: Cause, other: Option<&str>) -> EndingWords {
    let (to_player, to_others) = match (cause, other) {
        (Cause::Finished | Cause::Unspecified, _) => ("You ended the game.", "quit early"),
        (Cause::Abandoned, _) => ("You were away for too long.", "left the game"),
        (Cause::TurnLimit, _) => ("The game reached its turn limit.", "lasted to the end"),
        (Cause::ServerStopped, _) => ("The server ended the game.", "was stopped by the server"),
        (Cause::LeftField, _) => ("You ran off the edge of the field.", "ran off the edge"),
        (Cause::HitSelf, _) => ("You ran into yourself.", "ran into their own tail"),
        (Cause::HitBlock, _) => ("You ran into a block.", "hit a block"),
        (Cause::HitWall, _) => ("You ran into a wall.", "hit a wall"),
        (Cause::HitSnake, Some(_)) => ("You ran into {other}.", "ran into {other}"),
        (Cause::HitSnake, None) => ("You ran into another snake.", "ran into a snake"),
        (Cause::HeadOn, Some(_)) => {
            ("You crashed head-on into {other}.", "crashed head-on into {other}")
        }
        (Cause::HeadOn, None) => ("You crashed head-on into another snake.", "crashed head-on"),
        (Cause::Reversed, _) => ("You turned back on yourself.", "turned back on themselves"),
        (Cause::TooShort, _) => ("Poison made you too short.", "was poisoned"),
        (Cause::Starved, _) => ("You went too long without food.", "starved"),
        (Cause::Hazard, _) => ("You ran out of health in the hazard.", "died in the hazard"),
        (Cause::FilledField, _) => ("You filled the whole field.", "filled the field"),
        (Cause::ClearedStages, _) => ("You cleared every stage.", "cleared every stage"),
        (Cause::Retired, _) => ("You outlasted every other snake.", "outlasted the others"),
        (Cause::Outlasted, _) => ("You won the match as the last snake alive.", "won the match"),
        (Cause::Burned, Some(_)) => ("You were blown up by {other}.", "was blown up by {other}"),
        (Cause::Burned, None) => ("You were caught in a blast.", "was blown up"),
        (Cause::Caught, _) => ("An enemy caught you.", "was caught by an enemy"),
        (Cause::Escaped, _) => ("You reached the exit.", "reached the exit"),
        (Cause::Crushed, _) => ("The closing wall crushed you.", "was crushed by the wall"),
        (Cause::OwnBomb, _) => ("You blew yourself up.", "blew themselves up"),
        (Cause::WonMatch, _) => ("You won the match.", "won the match"),
        (Cause::LastRound, _) => ("The last round is over.", "survived the last round"),
    };
    EndingWords { to_player, to_others }
}

pub fn explain(unranked: Unranked) -> &'static str {
    match unranked {
        Unranked::Unspecified => "",
        Unranked::OutsideTopTen => "Not enough for the top 10 this time.",
        Unranked::NoPoints => "Your score didn't go up, so this game isn't ranked.",
        Unranked::ChosenSeed => "Games with a custom seed aren't ranked.",
        Unranked::LoadedSave => "Games loaded from a save aren't ranked.",
        Unranked::Bot => "Games played by bots aren't ranked.",
        Unranked::Race => "Races aren't ranked.",
        Unranked::Practice => "Practice games aren't ranked.",
        Unranked::OwnMap => "Games on your own maps aren't ranked.",
        Unranked::EarlierDay => "Past daily games aren't ranked.",
        Unranked::DayClosed => "This game isn't ranked because that day's leaderboard has closed.",
        Unranked::Lockstep => "Lockstep games aren't ranked.",
        Unranked::Unrecorded => "Unrecorded games aren't ranked.",
        Unranked::TooFast => "This server doesn't rank games that run much faster than real time.",
        Unranked::TooSlow => "This server doesn't rank games that run much slower than real time.",
        Unranked::AfterRemoval => "This match isn't ranked because the host removed a player.",
        Unranked::NotCleared => "Only games that clear a shared map are ranked.",
        Unranked::Outdone => "You didn't beat your best of the day.",
        Unranked::Pending => "The result hasn't been saved yet. The server will keep trying.",
    }
}
