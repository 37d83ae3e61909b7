//! `GameService`.

use futures_util::stream::BoxStream;
use snakepit_proto::v1::{game_service_server::GameService, *};
use snakepit_rules::MODES;
use tonic::{Request, Response, Status, Streaming};

use super::{Reply, Services, play};
use crate::{
    quota::Peer,
    rooms,
    solo::{Answer, SoloGame},
    wire,
};

#[tonic::async_trait]
impl GameService for Services {
    async fn list_modes(&self, _: Request<ListModesRequest>) -> Reply<ListModesResponse> {
        let config = &self.keeper.config.rooms;
        let modes = MODES.iter().map(|mode| wire::mode(mode, &rooms::seats_of(mode, config)));
        Ok(Response::new(ListModesResponse { modes: modes.collect() }))
    }

    async fn start(&self, request: Request<StartRequest>) -> Reply<StartResponse> {
        let peer = Peer::of(&request)?;
        let (game, token) = self.games.start(request.into_inner(), &peer).await?;
        let (frame, _) = present_state(&game).await?;
        let turn_interval = Some(wire::duration(game.live.interval));
        Ok(Response::new(StartResponse { token, frame, turn_interval }))
    }

    async fn step(&self, request: Request<StepRequest>) -> Reply<StepResponse> {
        let StepRequest { token, turn, input, board_revision } = request.get_ref();
        let game = self.games.find(token, &Peer::of(&request)?).await?;
        let answer = match game.step(*turn, input.as_ref(), *board_revision)? {
            Answer::Frame(frame) => step_response::Answer::Frame(frame),
            Answer::Over(ending) => step_response::Answer::GameOver(game.tell(&ending).await?),
        };
        Ok(Response::new(StepResponse { answer: Some(answer) }))
    }

    type PlayStream = BoxStream<'static, Result<PlayResponse, Status>>;

    async fn play(&self, request: Request<Streaming<PlayRequest>>) -> Reply<Self::PlayStream> {
        let peer = Peer::of(&request)?;
        play::answers(self.games.clone(), peer, request.into_inner()).map(Response::new)
    }

    async fn resume(&self, request: Request<ResumeRequest>) -> Reply<ResumeResponse> {
        let game = self.games.find(&request.get_ref().token, &Peer::of(&request)?).await?;
        let (frame, game_over) = present_state(&game).await?;
        Ok(Response::new(ResumeResponse {
            frame,
            turn_interval: Some(wire::duration(game.live.interval)),
            mode: game.live.mode.id.into(),
            options: game.live.setup.options.clone(),
            game_over,
        }))
    }

    async fn finish(&self, request: Request<FinishRequest>) -> Reply<FinishResponse> {
        let game = self.games.find(&request.get_ref().token, &Peer::of(&request)?).await?;
        Ok(Response::new(FinishResponse { game_over: Some(game.finish().await?) }))
    }

    async fn top_scores(&self, request: Request<TopScoresRequest>) -> Reply<TopScoresResponse> {
        let TopScoresRequest { mode, options } = request.into_inner();
        let (_, setup) = self.rulebook.setup(&mode, options)?;
        let entries = self.keeper.store.top_ten(&setup.table()).await?;
        Ok(Response::new(TopScoresResponse { entries }))
    }
}

async fn present_state(game: &SoloGame) -> Result<(Option<Frame>, Option<GameOver>), Status> {
    match game.look(0)? {
        Answer::Frame(frame) => Ok((Some(frame), None)),
        Answer::Over(ending) => {
            let game_over = game.tell(&ending).await?;
            Ok((game_over.frame.clone(), Some(game_over)))
        }
    }
}
