//! The handlers of `GameService`.

use futures_util::{StreamExt, TryStreamExt};
use snakepit_proto::v1::{services::game_service_server::GameService, *};
use snakepit_rules::{
    Clock, DAILY, MODES, inspect_map,
    open_option::{COURSE, DAY, SHARED_MAP},
};
use tonic::{Request, Response, Streaming};

use super::request::{RpcResult, RpcStream, open, requests};
use crate::{
    api::{
        dispatch,
        services::{Services, game_over},
        wire,
    },
    error::Error,
    identity::Identity,
    limits::JobLength,
    lobby::{self, NewGame},
    matches::{MemberHandle, Turn, TurnOutcome, max_lead},
    records::{are_runs_secret, share_map},
    rulebook::{TODAY, today},
    secret,
    store::{Since, TableView},
};

#[tonic::async_trait]
impl GameService for Services {
    async fn list_modes(&self, _: Request<ListModesRequest>) -> RpcResult<ListModesResponse> {
        let modes = MODES.iter().map(|mode| wire::mode(mode, &self.rulebook().seats(mode)));
        let mut modes = Vec::from_iter(modes);
        let options = modes.iter_mut().flat_map(|mode| &mut mode.options);
        for option in options.filter(|option| option.id == COURSE) {
            let courses = self.rulebook().courses.all();
            option.choices = courses.iter().map(wire::course).collect();
            // A host who has replaced the main course wants it to be played.
            if courses.first().is_some_and(|main| !main.is_built_in()) {
                option.offered_choice.clone_from(&option.default_choice);
            }
        }
        Ok(Response::new(ListModesResponse { modes, has_ladder: self.ladder.is_some() }))
    }

    async fn list_announcements(
        &self,
        _: Request<ListAnnouncementsRequest>,
    ) -> RpcResult<ListAnnouncementsResponse> {
        let announcements = self.announcements.active();
        Ok(Response::new(ListAnnouncementsResponse { announcements }))
    }

    async fn start(&self, request: Request<StartRequest>) -> RpcResult<StartResponse> {
        let (request, peer) = open(request)?;
        let StartRequest {
            mode,
            player_name,
            options,
            seed,
            player_key,
            bot,
            race_result_id,
            unrecorded,
        } = request;
        let identity = Identity::new(&player_name, &player_key, bot)?;
        let race_result_id = race_result_id.map(|id| id as i64);
        let game = NewGame { mode, options, seed, race_result_id, unrecorded };
        let lobby::Ticket { token, member } = self.lobby.start(game, identity, &peer).await?;
        let ResumeResponse { frame, turn_interval, max_lead, options, .. } =
            current_state(&member).await?;
        Ok(Response::new(StartResponse { token, frame, turn_interval, max_lead, options }))
    }

    async fn step(&self, request: Request<StepRequest>) -> RpcResult<StepResponse> {
        let (StepRequest { token, turn, input, board_revision }, peer) = open(request)?;
        let member = self.lobby.find(&token, Clock::Client, &peer).await?;
        let input = wire::input(input.as_ref(), member.mode())?;
        let answer = match member.step(Some(Turn { turn, input, ahead: false }))? {
            TurnOutcome::Frame(view) => {
                step_response::Answer::Frame(wire::frame(view, board_revision))
            }
            TurnOutcome::Over(ending) => step_response::Answer::GameOver(game_over(&ending).await?),
        };
        Ok(Response::new(StepResponse { answer: Some(answer) }))
    }

    type PlayStream = RpcStream<PlayResponse>;

    async fn play(&self, request: Request<Streaming<PlayRequest>>) -> RpcResult<Self::PlayStream> {
        let (stream, peer) = open(request)?;
        let responses = dispatch::play(self, peer, requests(stream, self.message_bytes()))?;
        Ok(Response::new(responses.err_into().boxed()))
    }

    async fn resume(&self, request: Request<ResumeRequest>) -> RpcResult<ResumeResponse> {
        let (ResumeRequest { token }, peer) = open(request)?;
        let member = self.lobby.find(&token, Clock::Client, &peer).await?;
        Ok(Response::new(current_state(&member).await?))
    }

    async fn finish(&self, request: Request<FinishRequest>) -> RpcResult<FinishResponse> {
        let (FinishRequest { token }, peer) = open(request)?;
        let ending = self.lobby.find(&token, Clock::Client, &peer).await?.finish()?;
        Ok(Response::new(FinishResponse { game_over: Some(game_over(&ending).await?) }))
    }

    async fn top_scores(&self, request: Request<TopScoresRequest>) -> RpcResult<TopScoresResponse> {
        let (TopScoresRequest { mode, options, one_per_player, period, player_key }, peer) =
            open(request)?;
        let store = self.lobby.database.paid_by(&peer);
        let since = match Period::try_from(period) {
            Ok(Period::Unspecified) => Since::Ever,
            Ok(Period::Today) => Since::Day(today()),
            Ok(Period::ThisWeek) => Since::WeekOf(today()),
            Err(_) => return Err(Error::UnknownPeriod { number: period }.into()),
        };
        let leaderboard = self.rulebook().setup(&mode, options)?.1.table();
        let replays_are_secret = are_runs_secret(&store, &leaderboard).await?;
        let view = TableView { leaderboard, since, one_per_player };
        let own = match secret::optional_key(&player_key)? {
            Some(key) => store.place_of(key, &view).await?,
            None => None,
        };
        let scores = store.top_ten(&view).await?;
        Ok(Response::new(TopScoresResponse {
            entries: scores.into_iter().map(wire::score).collect(),
            own_place: own.as_ref().map_or(0, |&(place, _)| place),
            own_best: own.map(|(_, best)| wire::score(best)),
            has_views: true,
            replays_are_secret,
        }))
    }

    async fn get_daily_game(
        &self,
        request: Request<GetDailyGameRequest>,
    ) -> RpcResult<GetDailyGameResponse> {
        let GetDailyGameRequest { day } = request.into_inner();
        let day = if day.is_empty() { TODAY.into() } else { day };
        let (_, setup) = self.rulebook().setup(DAILY.mode.id, [(DAY.into(), day)].into())?;
        Ok(Response::new(GetDailyGameResponse {
            mode: setup.mode,
            day: setup.options.get(DAY).cloned().unwrap_or_default(),
            options: setup.options,
            today: today().to_string(),
        }))
    }

    async fn check_map(&self, request: Request<CheckMapRequest>) -> RpcResult<CheckMapResponse> {
        let (CheckMapRequest { file }, peer) = open(request)?;
        let memory = peer.reserve_memory(file.len())?;
        let check = peer.run_job(JobLength::Short, move |_| {
            let _memory = memory;
            Ok(wire::inspection(inspect_map(&file)))
        });
        Ok(Response::new(check.await?))
    }

    async fn share_map(&self, request: Request<ShareMapRequest>) -> RpcResult<ShareMapResponse> {
        let (ShareMapRequest { text, player_key }, peer) = open(request)?;
        let key = secret::required_key(&player_key)?;
        let id = share_map(&self.lobby.database, text, key, &peer, &self.config().storage).await?;
        Ok(Response::new(ShareMapResponse { id }))
    }

    async fn get_shared_map(
        &self,
        request: Request<GetSharedMapRequest>,
    ) -> RpcResult<GetSharedMapResponse> {
        let (GetSharedMapRequest { id, player_key }, peer) = open(request)?;
        let key = secret::optional_key(&player_key)?;
        let mode =
            MODES.iter().find(|mode| !mode.maps.is_empty()).ok_or(Error::UnknownSharedMap)?;
        let (_, mut setup) =
            self.rulebook().setup(mode.id, [(SHARED_MAP.into(), id.clone())].into())?;
        let found = self.lobby.database.paid_by(&peer).shared_map(&id).await?;
        let (text, map) = found.ok_or(Error::UnknownSharedMap)?;
        let memory = peer.reserve_memory(text.len())?;
        setup.maps = vec![text];
        let picture = peer.run_job(JobLength::Short, move |_| {
            let _memory = memory;
            Ok(wire::picture(setup.create()?.scene()))
        });
        Ok(Response::new(GetSharedMapResponse {
            map: Some(wire::shared_map(map, key)),
            mode: mode.id.into(),
            picture: Some(picture.await?),
        }))
    }

    async fn list_shared_maps(
        &self,
        request: Request<ListSharedMapsRequest>,
    ) -> RpcResult<ListSharedMapsResponse> {
        let (ListSharedMapsRequest { player_key }, peer) = open(request)?;
        let key = secret::optional_key(&player_key)?;
        let maps = self.lobby.database.paid_by(&peer).listed_maps(key).await?;
        let maps = maps.into_iter().map(|map| wire::shared_map(map, key)).collect();
        Ok(Response::new(ListSharedMapsResponse { maps }))
    }
}

/// Describes a solo game as it stands now, without playing a turn.
async fn current_state(member: &MemberHandle) -> Result<ResumeResponse, Error> {
    let (frame, game_over) = match member.step(None)? {
        TurnOutcome::Frame(view) => (Some(wire::frame(view, 0)), None),
        TurnOutcome::Over(ending) => {
            let result = game_over(&ending).await?;
            (result.frame.clone(), Some(result))
        }
    };
    let settings = member.driver.inspect(|room| room.settings().clone());
    let splits = member
        .driver
        .inspect(|room| room.current_match().map(|own| own.splits()).unwrap_or_default());
    Ok(ResumeResponse {
        frame,
        turn_interval: Some(wire::duration(settings.interval)),
        mode: settings.mode.id.into(),
        options: settings.options,
        game_over,
        max_lead: max_lead(settings.interval),
        splits: splits.into_iter().map(wire::duration).collect(),
        race_result_id: member.race_result_id().map(|id| id as u64),
    })
}
