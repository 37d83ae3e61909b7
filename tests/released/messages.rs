//! A full literal of every released message. One more field in any of them would not compile.

use std::collections::{BTreeMap, BTreeSet};

use prost::Message;
use prost_types::FileDescriptorSet;
use snakepit_proto::{FILE_DESCRIPTOR_SET, released::*, v1 as latest};

/// Checks that today's protocol reads each literal without loss, and gives the messages' names.
macro_rules! read_by_latest {
    ($($name:ident { $($field:ident: $value:expr),* $(,)? })*) => {
        [$({
            let bytes = $name { $($field: $value),* }.encode_to_vec();
            let read = latest::$name::decode(&bytes[..]).unwrap();
            assert_eq!(read.encode_to_vec(), bytes, stringify!($name));
            stringify!($name)
        }),*]
    };
}

fn text() -> String {
    "text".into()
}

fn choices() -> BTreeMap<String, String> {
    [(text(), text())].into()
}

fn some<T: Default>() -> Option<T> {
    Some(T::default())
}

fn one<T: Default>() -> Vec<T> {
    vec![T::default()]
}

#[test]
fn every_message_keeps_its_fields_and_their_numbers() {
    let written = read_by_latest! {
        Frame {
            turn: 1, score: 1, phase: 1, board: some(), snakes: one(), entities: one(),
            counters: one(), events: one(), players: one(),
        }
        Input { direction: 1, held: vec![1], action: true }
        Board { width: 1, height: 1, revision: 1, tiles: vec![1], title: text() }
        Snake { seat: 1, heading: 1, cells: vec![1], ghost: true }
        Entity {
            id: 1, kind: 1, cell: 1, value: 1, offset_x: -1, offset_y: -1, heading: 1,
            seat: Some(1), turns_left: 1, lifetime: 1,
        }
        Counter {
            id: text(), label: text(), value: -1, goal: Some(1), met: true, best: Some(1),
            symbol: text(), style: 1, seat: Some(1),
        }
        Player { seat: 1, score: 1, length: 1, fate: some(), starves_in: Some(1), place: 1 }
        Fate { cause: 1, turn: 1, by_seat: Some(1), won: true }
        Event { number: 1, turn: 1, kind: 1, cell: 1, points: 1, seat: Some(1) }
        Mode {
            id: text(), title: text(), help: text(), options: one(), summary: text(), guide: text(),
            clock: 1, keys: 1, min_players: 1, max_players: 1, default_players: 1,
            length_label: text(), contest: true, can_save: true, can_race: true, centred_view: true,
            bold_ending: true, picture: some(),
        }
        ModeOption {
            id: text(), label: text(), choices: one(), default_choice: text(), splits_tables: true,
        }
        Choice { id: text(), label: text() }
        GameOver {
            cause: 1, description: text(), frame: some(), rank: 1, unranked: 1,
            unranked_description: text(), storage: 1, result_id: 1, won: true, score: 1, length: 1,
            duration: some(), personal_best: true,
        }
        ScoreEntry {
            player_name: text(), score: 1, length: 1, duration: some(), date: some(), id: 1,
        }
        Refusal { code: -1, message: text(), turn: Some(1) }
        ListModesRequest {}
        ListModesResponse { modes: one() }
        StartRequest {
            mode: text(), player_name: text(), options: choices(), seed: Some(1),
            player_key: text(), bot: true, race_result_id: Some(1),
        }
        StartResponse { token: text(), frame: some(), turn_interval: some() }
        StepRequest { token: text(), turn: 1, input: some(), board_revision: 1 }
        StepResponse { answer: Some(step_response::Answer::Frame(Default::default())) }
        PlayRequest { token: text(), turn: 1, input: some(), board_revision: 1, look_only: true }
        PlayResponse { answer: Some(play_response::Answer::Frame(Default::default())) }
        ResumeRequest { token: text() }
        ResumeResponse {
            frame: some(), turn_interval: some(), mode: text(), options: choices(),
            game_over: some(),
        }
        FinishRequest { token: text() }
        FinishResponse { game_over: some() }
        TopScoresRequest { mode: text(), options: choices() }
        TopScoresResponse { entries: one() }
        Entrant { player_name: text(), player_key: text(), bot: true }
        Ticket { token: text(), room: some() }
        Room {
            code: text(), mode: text(), options: choices(), state: 1, seats: one(), spectators: 1,
            wanted_players: 1, max_players: 1, private: true, starts_in: some(),
            turn_interval: some(), match_number: 1, alone: true, paused: true, stop_reason: text(),
            bot_strength: 1,
        }
        Seat {
            seat: 1, player_name: text(), letter: text(), bot: true, connected: true, host: true,
        }
        ListRoomsRequest { mode: text() }
        ListRoomsResponse { rooms: one() }
        CreateRoomRequest {
            mode: text(), options: choices(), entrant: some(), wanted_players: 1, private: true,
            bot_strength: 1, spectate: true, seed: Some(1),
        }
        CreateRoomResponse { ticket: some() }
        QuickJoinRequest { mode: text(), options: choices(), entrant: some() }
        QuickJoinResponse { ticket: some() }
        JoinRoomRequest { code: text(), entrant: some(), spectate: true }
        JoinRoomResponse { ticket: some() }
        AttendRequest { token: text(), input: some(), sequence: 1, keeps_alive: true }
        AttendResponse {
            room: some(), frame: some(), seat: Some(1), applied_sequence: 1, refusal: some(),
            game_over: some(), purse: some(), host: true,
        }
        Purse { balance: 1, bet: some() }
        Bet { seat: 1, stake: 1, outcome: 1, payout: 1 }
        StartMatchRequest { token: text() }
        StartMatchResponse {}
        PlaceBetRequest { token: text(), seat: 1, stake: 1 }
        PlaceBetResponse { purse: some() }
        SetPausedRequest { token: text(), paused: true }
        SetPausedResponse {}
        FinishMatchRequest { token: text() }
        FinishMatchResponse { game_over: some() }
        PlayAgainRequest { token: text() }
        PlayAgainResponse {}
        LeaveRoomRequest { token: text() }
        LeaveRoomResponse {}
        SaveGameRequest { token: text() }
        SaveGameResponse {}
        LoadGameRequest { entrant: some() }
        LoadGameResponse { ticket: some() }
        OpenReplayRequest { source: Some(open_replay_request::Source::ResultId(1)) }
        Demo { mode: text(), options: choices(), seed: Some(1) }
        OpenReplayResponse {
            replay_id: text(), mode: text(), options: choices(), turns: 1, turn_interval: some(),
            seats: one(), seat: 1, description: text(), frame: some(),
        }
        ReadFramesRequest { replay_id: text(), turn: 1, count: 1, board_revision: 1 }
        ReadFramesResponse { frames: one() }
        ExportReplayRequest { replay_id: text() }
        ExportReplayResponse { file: vec![1] }
        GetProfileRequest { player_key: text() }
        GetProfileResponse { save: some(), unfinished: one() }
        KeptGame { id: 1, mode: text(), score: 1, duration: some(), date: some() }
        GetHistoryRequest { player_key: text(), mode: text(), options: choices() }
        GetHistoryResponse { best: some(), results: one() }
        ReclaimRequest { player_key: text(), id: 1 }
        ReclaimResponse { token: text() }
    };
    let files = FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file;
    let own_files = files.iter().filter(|file| file.package() == "snakepit.v1");
    let released = own_files.flat_map(|file| &file.message_type).map(|message| message.name());
    assert_eq!(BTreeSet::from(written), released.collect());
}
