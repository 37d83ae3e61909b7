//! The handlers of `ReplayService`.

use std::{sync::Arc, time::Duration};

use prost::Message;
use snakepit_proto::{
    MAX_REPLAY_FILE,
    v1::{open_replay_request::Source, services::replay_service_server::ReplayService, *},
};
use snakepit_rules::{Strength, review_loss};
use tonic::{Request, Response};

use super::request::{RpcResult, open};
use crate::{
    api::{services::Services, wire, wording},
    error::Error,
    limits::{JobLength, Peer},
    lookalikes::told_apart,
    matches::{View, bots},
    records::{OpenReplay, are_runs_secret, fetch_shared_map},
    referee::request_in_replay,
    secret::optional_key,
    store::MatchFilter,
};

const DEFAULT_MATCHES: u32 = 20;
const MAX_MATCHES: u32 = 50;
const MAX_FRAMES: u32 = 256;
const MAX_FRAME_BYTES: usize = 1 << 20;
/// The CPU time limit for playing a demo. A demo that reaches the limit ends early.
const DEMO_TIME: Duration = Duration::from_secs(10);

#[tonic::async_trait]
impl ReplayService for Services {
    async fn open_replay(
        &self,
        request: Request<OpenReplayRequest>,
    ) -> RpcResult<OpenReplayResponse> {
        let (OpenReplayRequest { source, player_key }, peer) = open(request)?;
        let opened = match source.ok_or(Error::NoReplaySource)? {
            Source::ResultId(id) => {
                self.replays.open_result(id, optional_key(&player_key)?, &peer).await?
            }
            Source::File(file) if file.len() > MAX_REPLAY_FILE => {
                return Err(Error::ReplayFileTooLarge { mib: MAX_REPLAY_FILE >> 20 }.into());
            }
            Source::File(file) => self.replays.open_file(file, &peer).await?,
            Source::Demo(demo) => self.open_demo(demo, &peer).await?,
        };
        let recording = opened.replay.recording();
        let seat = opened.seat;
        let last_scene = opened.replay.seek(recording.turns).game().scene();
        let description = wording::describe(&last_scene, seat, &recording.roster);
        let roster = told_apart(&recording.roster);
        let seats = roster.iter().enumerate();
        Ok(Response::new(OpenReplayResponse {
            replay_id: opened.id.clone(),
            mode: recording.setup.mode.clone(),
            options: recording.setup.options.clone(),
            turns: recording.turns,
            turn_interval: Some(wire::duration(recording.setup.interval())),
            seats: seats.map(|(number, player)| wire::seat(number, player)).collect(),
            noted_seats: opened.notes.heading.seats.iter().map(|&(seat, _)| seat.into()).collect(),
            seat: seat.into(),
            wording: description.as_ref().map(wording::wording),
            description: description.unwrap_or_default().english,
            frame: frames(&opened, 0, 0, |_| false)?.pop(),
        }))
    }

    async fn read_frames(
        &self,
        request: Request<ReadFramesRequest>,
    ) -> RpcResult<ReadFramesResponse> {
        let (ReadFramesRequest { replay_id, turn, count, board_revision }, peer) = open(request)?;
        let opened = self.replays.find(&replay_id)?;
        let read = peer.run_job(JobLength::Short, move |job| {
            frames(&opened, turn, board_revision, |read| {
                read < count.min(MAX_FRAMES) && job.keep_going()
            })
        });
        Ok(Response::new(ReadFramesResponse { frames: read.await? }))
    }

    async fn list_matches(
        &self,
        request: Request<ListMatchesRequest>,
    ) -> RpcResult<ListMatchesResponse> {
        let (request, peer) = open(request)?;
        let store = self.lobby.database.paid_by(&peer);
        self.check_size(&request)?;
        let ListMatchesRequest { mode, bots_only, player_name, room_code, before, count } = request;
        let given = |text: &str| (!text.trim().is_empty()).then(|| text.trim().to_owned());
        let filter = MatchFilter {
            mode: given(&mode),
            of_bots: bots_only,
            player_name: given(&player_name),
            room_code: given(&room_code.to_ascii_uppercase()),
            before: i64::try_from(before).ok().filter(|&before| before > 0),
        };
        filter.mode.as_deref().map(snakepit_rules::Mode::find).transpose().map_err(Error::from)?;
        let count = if count == 0 { DEFAULT_MATCHES } else { count.min(MAX_MATCHES) };
        let knows_the_room = filter.room_code.is_some();
        // We fetch one extra match to find out whether there is a next page.
        let mut found = store.finished_matches(&filter, count + 1).await?;
        let has_more = found.len() > count as usize;
        found.truncate(count as usize);
        let next_before = found.last().filter(|_| has_more).map_or(0, |last| last.position as u64);
        let matches = found.into_iter().map(|found| wire::finished_match(found, knows_the_room));
        Ok(Response::new(ListMatchesResponse { matches: matches.collect(), next_before }))
    }

    async fn export_replay(
        &self,
        request: Request<ExportReplayRequest>,
    ) -> RpcResult<ExportReplayResponse> {
        let opened = self.replays.find(&request.get_ref().replay_id)?;
        Ok(Response::new(ExportReplayResponse { file: opened.replay.recording().bytes().to_vec() }))
    }

    async fn get_bot_request(
        &self,
        request: Request<GetBotRequestRequest>,
    ) -> RpcResult<GetBotRequestResponse> {
        let (GetBotRequestRequest { replay_id, turn, seat }, peer) = open(request)?;
        let opened = self.replays.find(&replay_id)?;
        let json = peer.run_job(JobLength::Short, move |_| {
            request_in_replay(&opened.replay, &opened.notes, turn, seat)
        });
        Ok(Response::new(GetBotRequestResponse { json: json.await? }))
    }

    async fn review_loss(
        &self,
        request: Request<ReviewLossRequest>,
    ) -> RpcResult<ReviewLossResponse> {
        let (ReviewLossRequest { replay_id, seat }, peer) = open(request)?;
        let opened = self.replays.find(&replay_id)?;
        let review = peer.run_job(JobLength::Long, move |job| {
            let seat = seat.try_into().ok();
            Ok(seat.and_then(|seat| review_loss(&opened.replay, seat, || job.keep_going())))
        });
        Ok(Response::new(ReviewLossResponse { review: review.await?.map(wire::review) }))
    }
}

impl Services {
    /// Applies the usual size limit to a message. This service accepts larger messages, but only so
    /// that it can take replay files.
    fn check_size(&self, message: &impl Message) -> Result<(), Error> {
        let limit = self.message_bytes();
        if message.encoded_len() > limit { Err(Error::MessageTooLarge { limit }) } else { Ok(()) }
    }

    async fn open_demo(&self, demo: Demo, peer: &Peer) -> Result<Arc<OpenReplay>, Error> {
        self.check_size(&demo)?;
        let (_, mut setup) = self.rulebook().setup(&demo.mode, demo.options)?;
        // A demo of today's daily game is refused, because a player could copy the bot's moves and
        // be ranked for them.
        let store = self.lobby.database.paid_by(peer);
        if are_runs_secret(&store, &setup.table()).await? {
            return Err(Error::DailyRunStillSecret);
        }
        fetch_shared_map(&store, &mut setup).await?;
        setup.seed = demo.seed.unwrap_or(setup.seed);
        let opened = self.replays.open_demo(peer, move |job| {
            let played = bots::play(&setup, &[Strength::Hard], || {
                job.keep_going() && job.used() < DEMO_TIME
            })?;
            Ok(played.recording())
        });
        opened.await
    }
}

/// Returns a replay's frames, starting at `turn`. After each frame, `wants_more` gets the number of
/// frames so far and decides whether to continue.
fn frames(
    opened: &OpenReplay,
    turn: u32,
    mut revision: u32,
    mut wants_more: impl FnMut(u32) -> bool,
) -> Result<Vec<Frame>, Error> {
    let recording = opened.replay.recording();
    if turn > recording.turns {
        return Err(Error::ReplayTooShort { last: recording.turns, turn });
    }
    let roster: Arc<[_]> = told_apart(&recording.roster).into();
    let keys = recording.setup.check()?.keys;
    let mut playback = opened.replay.seek(turn);
    let mut frames = Vec::new();
    let mut bytes = 0;
    loop {
        let scene = playback.game().scene();
        let known = std::mem::replace(&mut revision, scene.board.revision);
        let answers = opened.notes.answers(scene.turn);
        let mut frame = wire::frame(
            View {
                scene,
                roster: roster.clone(),
                removed: Vec::new(),
                seat: opened.seat,
                ghost: None,
            },
            known,
        );
        frame.answers = answers.into_iter().map(|answer| wire::answer(answer, keys)).collect();
        bytes += frame.encoded_len();
        frames.push(frame);
        let keep_going = bytes <= MAX_FRAME_BYTES && wants_more(frames.len() as u32);
        if !keep_going || !playback.advance().map_err(Error::damaged)? {
            return Ok(frames);
        }
    }
}
