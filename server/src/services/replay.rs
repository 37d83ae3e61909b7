//! `ReplayService`.

use snakepit_proto::v1::{open_replay_request::Source, replay_service_server::ReplayService, *};
use tonic::{Request, Response, Status};

use super::{Reply, Services};
use crate::{keeper, quota::Peer, wire};

#[tonic::async_trait]
impl ReplayService for Services {
    async fn open_replay(&self, request: Request<OpenReplayRequest>) -> Reply<OpenReplayResponse> {
        let _turn = Peer::of(&request)?.take_turn().await;
        let open = match request.into_inner().source {
            Some(Source::ResultId(id)) => self.replays.open_result(id).await?,
            Some(Source::File(bytes)) => self.replays.open_file(bytes).await?,
            Some(Source::Demo(demo)) => self.replays.open_demo(demo).await?,
            None => return Err(Status::invalid_argument("Name a result, a file or a demo.")),
        };
        let recording = open.replay.recording();
        let fate = open.replay.seek(recording.turns).game().player(open.seat).fate;
        Ok(Response::new(OpenReplayResponse {
            replay_id: open.id.clone(),
            mode: recording.setup.mode.clone(),
            options: recording.setup.options.clone(),
            turns: recording.turns,
            turn_interval: Some(wire::duration(recording.setup.interval())),
            seats: recording.roster.iter().enumerate().map(|(n, who)| wire::seat(n, who)).collect(),
            seat: open.seat.into(),
            description: fate
                .map(|fate| keeper::describe(&fate, &recording.roster))
                .unwrap_or_default(),
            frame: open.frames(0, 1, 0)?.pop(),
        }))
    }

    async fn read_frames(&self, request: Request<ReadFramesRequest>) -> Reply<ReadFramesResponse> {
        let frames = self.replays.read(request.into_inner()).await?;
        Ok(Response::new(ReadFramesResponse { frames }))
    }

    async fn export_replay(
        &self,
        request: Request<ExportReplayRequest>,
    ) -> Reply<ExportReplayResponse> {
        let open = self.replays.find(&request.get_ref().replay_id)?;
        Ok(Response::new(ExportReplayResponse { file: open.replay.recording().bytes().to_vec() }))
    }
}
