//! Converts rooms, and the updates on their streams, to protocol messages.

use prost::Message;
use snakepit_proto::v1::{self as proto, services::Encoded};
use snakepit_rules::{Participant, Strength};

use super::{result::game_over, shared_frame::frame_fields, time::duration};
use crate::{
    api::{variants::same_variant, wording},
    error::{Error, Result},
    matches::{
        BetOutcome, Betting, Evening, FAST_FORWARD, MemberReaction, Purse, Reaction, RoomPhase,
        Standing, Summary, Timing, Update, Watcher, max_lead,
    },
};

/// Encodes an update as an `AttendResponse`. Concatenated protobuf messages decode as one merged
/// message, so the frame is encoded once and its bytes are reused for every member.
pub fn update(code: &str, update: Update, wants_changes: bool) -> Encoded {
    let mut bytes = frame_fields(&update, wants_changes).encode_to_vec();
    let timing = |Timing { sequence, turn, early_micros }| proto::InputTiming {
        sequence,
        turn,
        early_micros,
    };
    let message = proto::AttendResponse {
        member: if update.room.is_some() { update.member + 1 } else { 0 },
        reactions: update.reactions.into_iter().map(member_reaction).collect(),
        room: update.room.map(|summary| room(code, summary)),
        frame: None,
        frame_change: None,
        seat: update.seat,
        applied_sequence: update.applied_sequence,
        refusal: update.refusal.map(Into::into),
        game_over: update.ending.map(|report| game_over(&report.ending, report.placing)),
        purse: update.betting.map(purse),
        host: update.host,
        timing: update.timing.map(timing),
    };
    bytes.append(&mut message.encode_to_vec());
    Encoded(bytes)
}

pub fn room(code: &str, summary: Summary) -> proto::Room {
    let settings = summary.settings;
    let state =
        same_variant!(summary.phase, RoomPhase as RoomState: Waiting Countdown Running Stopped);
    let bot_strength = same_variant!(settings.strength_in_play(), Strength as BotStrength: Easy Medium Hard Expert);
    let seats = summary.seats.iter().enumerate().map(|(number, own)| proto::Seat {
        connected: own.connected,
        host: own.host,
        member: own.member.map_or(0, |id| id + 1),
        ready: own.ready,
        colour: own.colour.into(),
        ..seat(number, &own.player)
    });
    let watcher = |Watcher { member, name, plays_next, away, ready }| proto::Watcher {
        member: member + 1,
        player_name: name,
        plays_next,
        away,
        ready,
    };
    let stop_reason = summary.stop_reason.map(|error| error.phrase());
    proto::Room {
        code: code.into(),
        party: settings.is_party(),
        mode: settings.mode.id.into(),
        options: settings.options,
        state: state.into(),
        seats: seats.collect(),
        spectators: summary.spectators as u32,
        wanted_players: settings.wanted_players.into(),
        max_players: settings.max_players.into(),
        private: settings.private,
        starts_in: summary.starts_in.map(duration),
        turn_interval: Some(duration(settings.interval)),
        match_number: summary.match_number,
        alone: settings.alone,
        paused: summary.paused,
        stop_wording: stop_reason.as_ref().map(wording::wording),
        stop_reason: stop_reason.unwrap_or_default().english,
        bot_strength: bot_strength.into(),
        max_lead: max_lead(settings.interval),
        tokens_to_pause: summary.tokens_to_pause as u32,
        locked: settings.locked,
        held: settings.held,
        bots: settings.bots.map(Into::into),
        turn_timeout: settings.lockstep.map(duration),
        called_off: summary.called_off,
        watchers: summary.watchers.into_iter().map(watcher).collect(),
        bench: summary.bench.into_iter().map(watcher).collect(),
        evening: summary.evening.as_ref().map(evening),
        fast_forward: if summary.is_fast_forwarding { FAST_FORWARD } else { 0 },
    }
}

/// Converts an evening whose standings are sorted with the most points first.
fn evening(evening: &Evening) -> proto::Evening {
    let standing = |own: &Standing| proto::PlayerPoints {
        member: own.member.map_or(0, |id| id + 1),
        player_name: own.name.clone(),
        bot: own.bot,
        points: own.points,
        gained: own.gained,
        place: evening.standings.partition_point(|other| other.points > own.points) as u32 + 1,
    };
    proto::Evening {
        standings: evening.standings.iter().map(standing).collect(),
        goal: evening.goal,
        over: evening.is_over(),
        matches: evening.matches,
    }
}

fn member_reaction(sent: MemberReaction) -> proto::MemberReaction {
    let MemberReaction { member, seat, name, reaction } = sent;
    let reaction =
        same_variant!(reaction, Reaction as Reaction: ThumbsUp Laugh Wow Sad Angry Heart);
    proto::MemberReaction { member: member + 1, seat, player_name: name, reaction: reaction.into() }
}

/// Converts a member number from the protocol to the room's member id. The protocol counts from 1,
/// so that 0 can mean "no member".
pub fn member_id(member: u64) -> Result<u64> {
    member.checked_sub(1).ok_or(Error::UnknownMember)
}

pub fn seat(number: usize, player: &Participant) -> proto::Seat {
    proto::Seat {
        seat: number as u32,
        player_name: player.name.clone(),
        letter: ('A'..='Z').nth(number).unwrap_or('?').into(),
        bot: player.bot,
        ..proto::Seat::default()
    }
}

pub fn purse(Betting { purse: Purse { balance, bet }, odds }: Betting) -> proto::Purse {
    let bet = bet.map(|bet| {
        let outcome = |outcome| same_variant!(outcome, BetOutcome as BetOutcome: Won Lost Refunded);
        let outcome = bet.outcome.map(outcome).unwrap_or_default();
        proto::Bet { seat: bet.seat, stake: bet.stake, outcome: outcome.into(), payout: bet.payout }
    });
    proto::Purse { balance, bet, odds }
}
