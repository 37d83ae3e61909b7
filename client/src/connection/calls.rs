//! Every single call that the client makes. A call is a value, so it can be repeated.

use std::{sync::Arc, time::Duration};

use jiff::civil::Date;
use prost::Message;
use snakepit_proto::{
    rpc::{self, Rpc},
    v1::{self as wire, open_replay_request::Source},
};

use super::{
    Failure, Transport,
    model::{
        self, Announcement, DailyGame, Entrant, Frame, GameOver, History, KeptGames, LadderMatch,
        LadderPosition, LadderTable, Leaderboard, MapCheck, MatchPage, Menu, NewRoom, Options,
        Progress, Replay, ReplaySource, Room, RoomChange, Setup, SharedMap, SharedMapPage,
        SoloMatch, TableView, Ticket,
    },
    wording,
};

/// Decodes an answer. It gives `None` for an answer that lacks something.
type Reader<T> = Arc<dyn Fn(&[u8]) -> Option<T> + Send + Sync>;

#[derive(Clone)]
pub struct Call<T> {
    method: &'static str,
    request: Vec<u8>,
    read: Reader<T>,
    slow: bool,
}

impl<T> Call<T> {
    fn new<Request: Message, Response: Message + Default + 'static>(
        method: Rpc<Request, Response>,
        request: Request,
        read: fn(Response) -> Option<T>,
    ) -> Self
    where
        T: 'static,
    {
        let read = Arc::new(move |answer: &[u8]| read(Response::decode(answer).ok()?));
        Self { method: method.path, request: request.encode_to_vec(), read, slow: false }
    }

    /// The path and the encoded request. Calls with equal keys ask the server the same thing.
    pub fn key(&self) -> (&'static str, Vec<u8>) {
        (self.method, self.request.clone())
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

fn ticket(sent: Option<wire::Ticket>) -> Option<Ticket> {
    sent.and_then(|sent| Some(Ticket { token: sent.token, room: sent.room? }))
}

pub fn menu() -> Call<Menu> {
    Call::new(rpc::LIST_MODES, wire::ListModesRequest {}, |answer| {
        let wire::ListModesResponse { modes, has_ladder } = answer;
        (!modes.is_empty()).then_some(Menu { modes, has_ladder })
    })
}

/// Gives the token, the match and its options. `race` is the id of a result to race against.
pub fn start(
    Setup { mode, options }: Setup,
    race: Option<u64>,
    Entrant { player_name, player_key, bot, .. }: Entrant,
) -> Call<(String, SoloMatch, Options)> {
    let request = wire::StartRequest {
        mode,
        options,
        player_name,
        player_key,
        bot,
        seed: None,
        race_result_id: race,
        unrecorded: false,
    };
    Call::new(rpc::START, request, |answer| {
        let wire::StartResponse { token, frame, turn_interval, max_lead, options } = answer;
        let interval = model::interval(turn_interval);
        Some((token, SoloMatch { frame: frame?, interval, max_lead }, options))
    })
    .slow()
}

/// Also gives the id of the result that the match is a race against.
pub fn resume(token: String) -> Call<(Setup, SoloMatch, Option<u64>)> {
    Call::new(rpc::RESUME, wire::ResumeRequest { token }, |answer| {
        let wire::ResumeResponse {
            mode,
            options,
            frame,
            turn_interval,
            max_lead,
            race_result_id,
            ..
        } = answer;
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
    Call::new(rpc::RESUME, wire::ResumeRequest { token }, |answer| {
        let splits = answer.splits;
        Some(splits.into_iter().map(Some).map(model::duration).collect())
    })
}

pub fn finish(token: String) -> Call<GameOver> {
    Call::new(rpc::FINISH, wire::FinishRequest { token }, |answer| answer.game_over)
}

/// With an empty `player_key`, the answer has no place of the player's own.
pub fn leaderboard(setup: Setup, view: TableView, player_key: String) -> Call<Leaderboard> {
    let (Setup { mode, options }, TableView { period, one_per_player }) = (setup, view);
    let request =
        wire::TopScoresRequest { mode, options, one_per_player, period: period.into(), player_key };
    Call::new(rpc::TOP_SCORES, request, |answer| {
        let wire::TopScoresResponse { entries, own_best, own_place, replays_are_secret, .. } =
            answer;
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
    Call::new(rpc::GET_DAILY_GAME, wire::GetDailyGameRequest { day }, |answer| {
        let wire::GetDailyGameResponse { mode, options, day, today } = answer;
        let (day, today) = (day.parse().ok()?, today.parse().ok()?);
        Some(DailyGame { setup: Setup { mode, options }, day, today })
    })
}

pub fn check_map(file: Vec<u8>) -> Call<MapCheck> {
    Call::new(rpc::CHECK_MAP, wire::CheckMapRequest { file }, Some).slow()
}

pub fn list_announcements() -> Call<Vec<Announcement>> {
    let request = wire::ListAnnouncementsRequest {};
    Call::new(rpc::LIST_ANNOUNCEMENTS, request, |answer| Some(answer.announcements))
}

pub fn profile(player_key: String) -> Call<KeptGames> {
    let request = wire::GetProfileRequest { player_key };
    Call::new(rpc::GET_PROFILE, request, |answer| {
        let wire::GetProfileResponse { save, unfinished } = answer;
        Some(KeptGames { has_save: save.is_some(), unfinished })
    })
}

pub fn history(player_key: String, setup: Setup) -> Call<History> {
    history_call(player_key, setup, false)
}

/// Like `history`, with a picture of each stage.
pub fn course(player_key: String, setup: Setup) -> Call<History> {
    history_call(player_key, setup, true)
}

fn history_call(
    player_key: String,
    Setup { mode, options }: Setup,
    with_pictures: bool,
) -> Call<History> {
    let request = wire::GetHistoryRequest { player_key, mode, options, with_pictures };
    Call::new(rpc::GET_HISTORY, request, |answer| {
        let wire::GetHistoryResponse { best, results, stages, medals } = answer;
        Some(History { best, results, stages, medals })
    })
}

pub fn progress(player_key: String) -> Call<Progress> {
    Call::new(rpc::GET_PROGRESS, wire::GetProgressRequest { player_key }, Some)
}

/// Gives the map's id.
pub fn share_map(text: String, player_key: String) -> Call<String> {
    let request = wire::ShareMapRequest { text, player_key };
    Call::new(rpc::SHARE_MAP, request, |answer| Some(answer.id)).slow()
}

pub fn shared_map(id: String, player_key: String) -> Call<SharedMapPage> {
    Call::new(rpc::GET_SHARED_MAP, wire::GetSharedMapRequest { id, player_key }, Some).slow()
}

pub fn shared_maps(player_key: String) -> Call<Vec<SharedMap>> {
    let request = wire::ListSharedMapsRequest { player_key };
    Call::new(rpc::LIST_SHARED_MAPS, request, |answer| Some(answer.maps))
}

/// Gives a new token for an unfinished match.
pub fn reclaim(player_key: String, id: u64) -> Call<String> {
    let request = wire::ReclaimRequest { player_key, id };
    Call::new(rpc::RECLAIM, request, |answer| Some(answer.token)).slow()
}

/// Gives the code, and how long it works.
pub fn create_transfer(player: Entrant) -> Call<(String, Duration)> {
    Call::new(
        rpc::CREATE_TRANSFER,
        wire::CreateTransferRequest { player: Some(player) },
        |answer| Some((answer.transfer_code, model::duration(answer.valid_for))),
    )
}

pub fn redeem_transfer(transfer_code: String) -> Call<Entrant> {
    let request = wire::RedeemTransferRequest { transfer_code };
    Call::new(rpc::REDEEM_TRANSFER, request, |answer| answer.player)
}

pub fn remember_player(player: Entrant) -> Call<()> {
    order(rpc::REMEMBER_PLAYER, wire::RememberPlayerRequest { player: Some(player) })
}

/// The player who was remembered last comes last.
pub fn recall_players() -> Call<Vec<Entrant>> {
    Call::new(rpc::RECALL_PLAYER, wire::RecallPlayerRequest {}, |answer| Some(answer.players))
}

pub fn list_rooms() -> Call<Vec<Room>> {
    Call::new(rpc::LIST_ROOMS, wire::ListRoomsRequest::default(), |answer| {
        let mut rooms = answer.rooms;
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
        party: room.party,
        listed: room.listed,
        bot_strength: room.bot_strength.into(),
        spectate: room.spectate,
        ..wire::CreateRoomRequest::default()
    };
    Call::new(rpc::CREATE_ROOM, request, |answer| ticket(answer.ticket))
}

/// Finds a room with this many free `seats`, and takes one of them.
pub fn quick_join(Setup { mode, options }: Setup, seats: u32, entrant: Entrant) -> Call<Ticket> {
    let request = wire::QuickJoinRequest { mode, options, entrant: Some(entrant), seats };
    Call::new(rpc::QUICK_JOIN, request, |answer| ticket(answer.ticket))
}

pub fn join_room(code: String, spectate: bool, entrant: Entrant) -> Call<Ticket> {
    let request = wire::JoinRoomRequest { code, spectate, entrant: Some(entrant) };
    Call::new(rpc::JOIN_ROOM, request, |answer| ticket(answer.ticket))
}

pub fn load_save(entrant: Entrant) -> Call<Ticket> {
    let request = wire::LoadGameRequest { entrant: Some(entrant) };
    Call::new(rpc::LOAD_GAME, request, |answer| ticket(answer.ticket)).slow()
}

/// A call whose answer says only that it was done.
fn order<Request: Message, Response: Message + Default + 'static>(
    method: Rpc<Request, Response>,
    request: Request,
) -> Call<()> {
    Call::new(method, request, |_| Some(()))
}

pub fn start_match(token: String) -> Call<()> {
    order(rpc::START_MATCH, wire::StartMatchRequest { token })
}

pub fn change_room(token: String, change: RoomChange) -> Call<()> {
    let mut request = wire::ChangeRoomRequest { token, ..Default::default() };
    match change {
        RoomChange::Locked(locked) => request.locked = Some(locked),
        RoomChange::Held(held) => request.held = Some(held),
        RoomChange::Options(options) => request.options = options,
        RoomChange::Bots(bots) => request.bots = Some(bots),
        RoomChange::BotStrength(strength) => request.set_bot_strength(strength),
        RoomChange::Mode(Some(Setup { mode, options })) => {
            request.mode = mode;
            request.options = options;
        }
        RoomChange::Mode(None) => request.draw_mode = true,
        RoomChange::Goal(goal) => request.goal = Some(goal),
    }
    order(rpc::CHANGE_ROOM, request)
}

pub fn set_ready(token: String, ready: bool) -> Call<()> {
    order(rpc::SET_READY, wire::SetReadyRequest { token, ready })
}

pub fn react(token: String, reaction: wire::Reaction) -> Call<()> {
    order(rpc::REACT, wire::ReactRequest { token, reaction: reaction.into() })
}

pub fn remove_member(token: String, member: u64) -> Call<()> {
    order(rpc::REMOVE_MEMBER, wire::RemoveMemberRequest { token, member })
}

pub fn place_bet(token: String, seat: u32, stake: u32) -> Call<()> {
    order(rpc::PLACE_BET, wire::PlaceBetRequest { token, seat, stake })
}

/// `together` has the tokens of all at this screen.
pub fn set_paused(token: String, paused: bool, together: Vec<String>) -> Call<()> {
    order(rpc::SET_PAUSED, wire::SetPausedRequest { token, paused, together })
}

pub fn save(token: String) -> Call<()> {
    order(rpc::SAVE_GAME, wire::SaveGameRequest { token }).slow()
}

pub fn play_again(token: String) -> Call<()> {
    order(rpc::PLAY_AGAIN, wire::PlayAgainRequest { token })
}

/// `together` has the tokens of all at this screen, whose games end in the same moment.
pub fn leave_room(token: String, together: Vec<String>) -> Call<()> {
    order(rpc::LEAVE_ROOM, wire::LeaveRoomRequest { token, together })
}

/// `together` is as in `leave_room`.
pub fn finish_match(token: String, together: Vec<String>) -> Call<GameOver> {
    let request = wire::FinishMatchRequest { token, together };
    Call::new(rpc::FINISH_MATCH, request, |answer| answer.game_over)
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
    Call::new(rpc::OPEN_REPLAY, request, |opened| {
        Some(Replay {
            id: opened.replay_id,
            setup: Setup { mode: opened.mode, options: opened.options },
            last_turn: opened.turns,
            interval: model::interval(opened.turn_interval),
            seats: opened.seats,
            seat: opened.seat,
            description: wording::message(&opened.description, opened.wording),
            first_frame: opened.frame?,
            noted_seats: opened.noted_seats,
        })
    })
    .slow()
}

/// The first frame has its tiles.
pub fn read_frames(replay_id: String, turn: u32, count: u32) -> Call<Vec<Frame>> {
    let request = wire::ReadFramesRequest { replay_id, turn, count, board_revision: 0 };
    Call::new(rpc::READ_FRAMES, request, |answer| Some(answer.frames)).slow()
}

/// Gives the bytes of a replay file.
pub fn export_replay(replay_id: String) -> Call<Vec<u8>> {
    let request = wire::ExportReplayRequest { replay_id };
    Call::new(rpc::EXPORT_REPLAY, request, |answer| Some(answer.file)).slow()
}

/// What an HTTP bot on this seat is sent at this turn, as JSON.
pub fn bot_request(replay_id: String, turn: u32, seat: u32) -> Call<String> {
    let request = wire::GetBotRequestRequest { replay_id, turn, seat };
    Call::new(rpc::GET_BOT_REQUEST, request, |answer| Some(answer.json)).slow()
}

/// Gives `None` for a seat that did not lose.
pub fn review_loss(replay_id: String, seat: u32) -> Call<Option<wire::LossReview>> {
    let request = wire::ReviewLossRequest { replay_id, seat };
    Call::new(rpc::REVIEW_LOSS, request, |answer| Some(answer.review)).slow()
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
    Call::new(rpc::LIST_MATCHES, request, |answer| {
        let wire::ListMatchesResponse { matches, next_before } = answer;
        Some(MatchPage { matches, next_before: Some(next_before).filter(|&before| before != 0) })
    })
}

/// Gives what is newer than `known`. If nothing is, the server waits up to a second for news.
pub fn watch_ladder(known: LadderPosition) -> Call<(Option<LadderTable>, Option<LadderMatch>)> {
    Call::new(rpc::WATCH_LADDER, known, |answer| {
        let wire::WatchLadderResponse { table, live } = answer;
        Some((table, live))
    })
}
