//! Every single call that the client makes. A call is a value, so it can be repeated.

use std::time::Duration;

use jiff::civil::Date;
use prost::Message;
use snakepit_proto::v1::{self as wire, open_replay_request::Source};

use super::{
    Failure, Transport,
    model::{
        self, Announcement, DailyGame, Entrant, Frame, GameOver, History, LadderMatch,
        LadderPosition, LadderTable, Leaderboard, MapCheck, MatchPage, Menu, Mode, NewRoom,
        Options, Profile, Replay, ReplaySource, Room, RoomChange, Setup, SoloMatch, TableView,
        Ticket,
    },
    wording,
};

pub(super) const LIST_MODES: &str = "/snakepit.v1.GameService/ListModes";

#[derive(Clone)]
pub struct Call<T> {
    method: &'static str,
    request: Vec<u8>,
    /// Gives `None` for an answer that lacks something.
    read: fn(&[u8]) -> Option<T>,
    slow: bool,
}

impl<T> Call<T> {
    fn new(method: &'static str, request: impl Message, read: fn(&[u8]) -> Option<T>) -> Self {
        Self { method, request: request.encode_to_vec(), read, slow: false }
    }

    fn slow(self) -> Self {
        Self { slow: true, ..self }
    }

    /// Whether a working server may take seconds to answer.
    pub fn is_slow(&self) -> bool {
        self.slow
    }

    pub async fn send(&self, transport: &dyn Transport) -> Result<T, Failure> {
        match transport.call(self.method, self.request.clone()).await {
            Ok(answer) => (self.read)(&answer).ok_or(Failure::INCOMPLETE),
            Err(failure) => {
                tracing::debug!(method = self.method, %failure, "A call failed");
                Err(failure)
            }
        }
    }
}

fn decode<M: Message + Default>(answer: &[u8]) -> Option<M> {
    M::decode(answer).ok()
}

fn ticket(sent: Option<wire::Ticket>) -> Option<Ticket> {
    sent.and_then(|sent| Some(Ticket { token: sent.token, room: wording::room(sent.room?) }))
}

pub fn menu() -> Call<Menu> {
    Call::new(LIST_MODES, wire::ListModesRequest {}, read_menu)
}

/// The list is never empty.
pub fn list_modes() -> Call<Vec<Mode>> {
    Call::new(LIST_MODES, wire::ListModesRequest {}, |answer| Some(read_menu(answer)?.modes))
}

fn read_menu(answer: &[u8]) -> Option<Menu> {
    let wire::ListModesResponse { modes, has_ladder } = decode(answer)?;
    (!modes.is_empty()).then_some(Menu { modes, has_ladder })
}

/// Gives the token, the match and its options. `race` is the id of a result to race against.
pub fn start(
    Setup { mode, options }: Setup,
    race: Option<u64>,
    Entrant { player_name, player_key, bot }: Entrant,
) -> Call<(String, SoloMatch, Options)> {
    let request = wire::StartRequest {
        mode,
        options,
        player_name,
        player_key,
        bot,
        seed: None,
        race_result_id: race,
    };
    Call::new("/snakepit.v1.GameService/Start", request, |answer| {
        let wire::StartResponse { token, frame, turn_interval, max_lead, options } =
            decode(answer)?;
        let interval = model::interval(turn_interval);
        Some((token, SoloMatch { frame: frame?, interval, max_lead }, options))
    })
    .slow()
}

/// Also gives the id of the result that the match is a race against.
pub fn resume(token: String) -> Call<(Setup, SoloMatch, Option<u64>)> {
    Call::new("/snakepit.v1.GameService/Resume", wire::ResumeRequest { token }, |answer| {
        let wire::ResumeResponse {
            mode,
            options,
            frame,
            turn_interval,
            max_lead,
            race_result_id,
            ..
        } = decode(answer)?;
        let interval = model::interval(turn_interval);
        Some((
            Setup { mode, options },
            SoloMatch { frame: frame?, interval, max_lead },
            race_result_id,
        ))
    })
    .slow()
}

/// How long each stage took that a match has cleared so far.
pub fn splits(token: String) -> Call<Vec<Duration>> {
    Call::new("/snakepit.v1.GameService/Resume", wire::ResumeRequest { token }, |answer| {
        let splits = decode::<wire::ResumeResponse>(answer)?.splits;
        Some(splits.into_iter().map(Some).map(model::duration).collect())
    })
}

pub fn finish(token: String) -> Call<GameOver> {
    Call::new("/snakepit.v1.GameService/Finish", wire::FinishRequest { token }, |answer| {
        decode::<wire::FinishResponse>(answer)?.game_over.map(wording::game_over)
    })
}

/// With an empty `player_key`, the answer has no place of the player's own.
pub fn leaderboard(setup: Setup, view: TableView, player_key: String) -> Call<Leaderboard> {
    let (Setup { mode, options }, TableView { period, one_per_player }) = (setup, view);
    let request =
        wire::TopScoresRequest { mode, options, one_per_player, period: period.into(), player_key };
    Call::new("/snakepit.v1.GameService/TopScores", request, |answer| {
        let wire::TopScoresResponse { entries, own_best, own_place, replays_are_secret, .. } =
            decode(answer)?;
        Some(Leaderboard {
            entries,
            own: own_best.map(|best| (own_place, best)),
            replays_are_secret,
        })
    })
}

/// With no `day`, that of today.
pub fn daily_game(day: Option<Date>) -> Call<DailyGame> {
    let day = day.map(|day| day.to_string()).unwrap_or_default();
    Call::new(
        "/snakepit.v1.GameService/GetDailyGame",
        wire::GetDailyGameRequest { day },
        |answer| {
            let wire::GetDailyGameResponse { mode, options, day, today } = decode(answer)?;
            let (day, today) = (day.parse().ok()?, today.parse().ok()?);
            Some(DailyGame { setup: Setup { mode, options }, day, today })
        },
    )
}

pub fn check_map(file: Vec<u8>) -> Call<MapCheck> {
    Call::new("/snakepit.v1.GameService/CheckMap", wire::CheckMapRequest { file }, |answer| {
        decode(answer).map(wording::map_check)
    })
    .slow()
}

pub fn list_announcements() -> Call<Vec<Announcement>> {
    let request = wire::ListAnnouncementsRequest {};
    Call::new("/snakepit.v1.GameService/ListAnnouncements", request, |answer| {
        Some(decode::<wire::ListAnnouncementsResponse>(answer)?.announcements)
    })
}

pub fn profile(player_key: String) -> Call<Profile> {
    let request = wire::GetProfileRequest { player_key };
    Call::new("/snakepit.v1.PlayerService/GetProfile", request, |answer| {
        let wire::GetProfileResponse { save, unfinished } = decode(answer)?;
        Some(Profile { has_save: save.is_some(), unfinished })
    })
}

pub fn history(player_key: String, Setup { mode, options }: Setup) -> Call<History> {
    let request = wire::GetHistoryRequest { player_key, mode, options };
    Call::new("/snakepit.v1.PlayerService/GetHistory", request, |answer| {
        let wire::GetHistoryResponse { best, results, stages } = decode(answer)?;
        Some(History { best, results, stages })
    })
}

/// Gives a new token for an unfinished match.
pub fn reclaim(player_key: String, id: u64) -> Call<String> {
    let request = wire::ReclaimRequest { player_key, id };
    Call::new("/snakepit.v1.PlayerService/Reclaim", request, |answer| {
        Some(decode::<wire::ReclaimResponse>(answer)?.token)
    })
    .slow()
}

/// An empty `mode` means every mode.
pub fn list_rooms(mode: String) -> Call<Vec<Room>> {
    Call::new("/snakepit.v1.RoomService/ListRooms", wire::ListRoomsRequest { mode }, |answer| {
        let mut rooms = decode::<wire::ListRoomsResponse>(answer)?.rooms;
        // No list shows this, and it would make every answer differ from the last.
        rooms.iter_mut().for_each(|room| room.starts_in = None);
        Some(rooms)
    })
}

pub fn create_room(room: NewRoom, entrant: Entrant) -> Call<Ticket> {
    let request = wire::CreateRoomRequest {
        mode: room.setup.mode,
        options: room.setup.options,
        entrant: Some(entrant),
        wanted_players: room.wanted_players,
        private: room.private,
        bot_strength: room.bot_strength.into(),
        spectate: room.spectate,
        ..wire::CreateRoomRequest::default()
    };
    Call::new("/snakepit.v1.RoomService/CreateRoom", request, |answer| {
        ticket(decode::<wire::CreateRoomResponse>(answer)?.ticket)
    })
}

pub fn quick_join(Setup { mode, options }: Setup, entrant: Entrant) -> Call<Ticket> {
    let request = wire::QuickJoinRequest { mode, options, entrant: Some(entrant) };
    Call::new("/snakepit.v1.RoomService/QuickJoin", request, |answer| {
        ticket(decode::<wire::QuickJoinResponse>(answer)?.ticket)
    })
}

pub fn join_room(code: String, spectate: bool, entrant: Entrant) -> Call<Ticket> {
    let request = wire::JoinRoomRequest { code, spectate, entrant: Some(entrant) };
    Call::new("/snakepit.v1.RoomService/JoinRoom", request, |answer| {
        ticket(decode::<wire::JoinRoomResponse>(answer)?.ticket)
    })
}

pub fn load_save(entrant: Entrant) -> Call<Ticket> {
    let request = wire::LoadGameRequest { entrant: Some(entrant) };
    Call::new("/snakepit.v1.RoomService/LoadGame", request, |answer| {
        ticket(decode::<wire::LoadGameResponse>(answer)?.ticket)
    })
    .slow()
}

/// A call whose answer says only that it was done.
fn order(method: &'static str, request: impl Message) -> Call<()> {
    Call::new(method, request, |_| Some(()))
}

pub fn start_match(token: String) -> Call<()> {
    order("/snakepit.v1.RoomService/StartMatch", wire::StartMatchRequest { token })
}

pub fn change_room(token: String, change: RoomChange) -> Call<()> {
    let mut request = wire::ChangeRoomRequest { token, ..Default::default() };
    match change {
        RoomChange::Locked(locked) => request.locked = Some(locked),
        RoomChange::Held(held) => request.held = Some(held),
        RoomChange::Options(options) => request.options = options,
        RoomChange::Bots(bots) => request.bots = Some(bots),
        RoomChange::BotStrength(strength) => request.set_bot_strength(strength),
    }
    order("/snakepit.v1.RoomService/ChangeRoom", request)
}

pub fn remove_member(token: String, member: u64) -> Call<()> {
    order("/snakepit.v1.RoomService/RemoveMember", wire::RemoveMemberRequest { token, member })
}

pub fn place_bet(token: String, seat: u32, stake: u32) -> Call<()> {
    order("/snakepit.v1.RoomService/PlaceBet", wire::PlaceBetRequest { token, seat, stake })
}

/// `together` has the tokens of all at this screen.
pub fn set_paused(token: String, paused: bool, together: Vec<String>) -> Call<()> {
    order("/snakepit.v1.RoomService/SetPaused", wire::SetPausedRequest { token, paused, together })
}

pub fn save(token: String) -> Call<()> {
    order("/snakepit.v1.RoomService/SaveGame", wire::SaveGameRequest { token }).slow()
}

pub fn play_again(token: String) -> Call<()> {
    order("/snakepit.v1.RoomService/PlayAgain", wire::PlayAgainRequest { token })
}

/// `together` has the tokens of all at this screen, whose games end in the same moment.
pub fn leave_room(token: String, together: Vec<String>) -> Call<()> {
    order("/snakepit.v1.RoomService/LeaveRoom", wire::LeaveRoomRequest { token, together })
}

/// `together` is as in `leave_room`.
pub fn finish_match(token: String, together: Vec<String>) -> Call<GameOver> {
    let request = wire::FinishMatchRequest { token, together };
    Call::new("/snakepit.v1.RoomService/FinishMatch", request, |answer| {
        decode::<wire::FinishMatchResponse>(answer)?.game_over.map(wording::game_over)
    })
}

/// The `player_key` opens the player's own runs of today's daily game.
pub fn open_replay(source: ReplaySource, player_key: String) -> Call<Replay> {
    let source = Some(match source {
        ReplaySource::Result(id) => Source::ResultId(id),
        ReplaySource::File(bytes) => Source::File(bytes),
        ReplaySource::Demo { setup: Setup { mode, options }, seed } => {
            Source::Demo(wire::Demo { mode, options, seed })
        }
    });
    let request = wire::OpenReplayRequest { source, player_key };
    Call::new("/snakepit.v1.ReplayService/OpenReplay", request, |answer| {
        let opened: wire::OpenReplayResponse = decode(answer)?;
        Some(Replay {
            id: opened.replay_id,
            setup: Setup { mode: opened.mode, options: opened.options },
            last_turn: opened.turns,
            interval: model::interval(opened.turn_interval),
            seats: opened.seats,
            seat: opened.seat,
            description: wording::sentence(&opened.description, opened.wording),
            first_frame: opened.frame?,
            noted_seats: opened.noted_seats,
        })
    })
    .slow()
}

/// The first frame has its tiles.
pub fn read_frames(replay_id: String, turn: u32, count: u32) -> Call<Vec<Frame>> {
    let request = wire::ReadFramesRequest { replay_id, turn, count, board_revision: 0 };
    Call::new("/snakepit.v1.ReplayService/ReadFrames", request, |answer| {
        Some(decode::<wire::ReadFramesResponse>(answer)?.frames)
    })
    .slow()
}

/// Gives the bytes of a replay file.
pub fn export_replay(replay_id: String) -> Call<Vec<u8>> {
    let request = wire::ExportReplayRequest { replay_id };
    Call::new("/snakepit.v1.ReplayService/ExportReplay", request, |answer| {
        Some(decode::<wire::ExportReplayResponse>(answer)?.file)
    })
    .slow()
}

/// What an HTTP bot on this seat is sent at this turn, as JSON.
pub fn bot_request(replay_id: String, turn: u32, seat: u32) -> Call<String> {
    let request = wire::GetBotRequestRequest { replay_id, turn, seat };
    Call::new("/snakepit.v1.ReplayService/GetBotRequest", request, |answer| {
        Some(decode::<wire::GetBotRequestResponse>(answer)?.json)
    })
    .slow()
}

/// An empty `player_name` means any, and a `before` of 0 the newest.
pub fn bot_matches(player_name: String, before: u64, count: u32) -> Call<MatchPage> {
    let request = wire::ListMatchesRequest {
        bots_only: true,
        player_name,
        before,
        count,
        ..Default::default()
    };
    Call::new("/snakepit.v1.ReplayService/ListMatches", request, |answer| {
        let wire::ListMatchesResponse { matches, next_before } = decode(answer)?;
        Some(MatchPage { matches, next_before: Some(next_before).filter(|&before| before != 0) })
    })
}

/// Gives what is newer than `known`. If nothing is, the server waits up to a second for news.
pub fn watch_ladder(known: LadderPosition) -> Call<(Option<LadderTable>, Option<LadderMatch>)> {
    Call::new("/snakepit.v1.LadderService/WatchLadder", known, |answer| {
        let wire::WatchLadderResponse { table, live } = decode(answer)?;
        Some((table, live))
    })
}
