//! What every test needs: a server process, clients of it, and ways to wait.

mod cluster;
mod database;
pub mod http;
pub mod http_bot;
mod member;
mod process;
#[cfg(target_os = "linux")]
pub mod proxy;
mod raw;
#[allow(dead_code, reason = "the load benchmark uses the rest")]
pub mod recordings;
pub mod schema;
mod scratch_database;
mod solo;
mod steering;
pub mod tls;

use std::{collections::BTreeMap, fmt::Debug, panic::Location, time::Duration};

pub use snakepit_proto::v1::*;
use snakepit_proto::v1::{
    game_service_client::GameServiceClient, player_service_client::PlayerServiceClient,
    replay_service_client::ReplayServiceClient, room_service_client::RoomServiceClient,
};
use tokio::time::{sleep, timeout};
pub use tonic::Code;
use tonic::{
    Status,
    transport::{Channel, Endpoint},
};
pub use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

pub use self::{
    cluster::{Cluster, free_port},
    member::{
        Member, QUICK_ROOMS, arena, bomber, entrant, key_of, keyed_entrant, league, room,
        running_pair, wide_arena,
    },
    process::{Outcome, Process, Server, Signal, Site, program},
    solo::{Duplex, Solo, classic, stages, unrecorded},
    steering::{DIRECTIONS, toward_fruit},
};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const KEY: &str = "a-key-that-only-ann-knows";
pub const OTHER_KEY: &str = "a-key-that-only-bo-knows";

/// One connection to a server.
#[derive(Clone, Debug)]
pub struct Client(pub Channel);

impl Client {
    pub fn new(endpoint: Endpoint) -> Self {
        Self(endpoint.timeout(PATIENCE).connect_lazy())
    }

    pub fn games(&self) -> GameServiceClient<Channel> {
        GameServiceClient::new(self.0.clone())
    }

    pub fn rooms(&self) -> RoomServiceClient<Channel> {
        RoomServiceClient::new(self.0.clone())
    }

    pub fn players(&self) -> PlayerServiceClient<Channel> {
        PlayerServiceClient::new(self.0.clone())
    }

    pub fn replays(&self) -> ReplayServiceClient<Channel> {
        ReplayServiceClient::new(self.0.clone())
    }

    pub async fn health(&self) -> ServingStatus {
        let answer = HealthClient::new(self.0.clone()).check(HealthCheckRequest::default()).await;
        answer.unwrap().into_inner().status()
    }

    pub async fn modes(&self) -> Result<Vec<Mode>, Status> {
        Ok(self.games().list_modes(ListModesRequest {}).await?.into_inner().modes)
    }

    pub async fn top(&self, mode: &str, choices: &[(&str, &str)]) -> Vec<ScoreEntry> {
        let request =
            TopScoresRequest { mode: mode.into(), options: options(choices), ..Default::default() };
        self.games().top_scores(request).await.unwrap().into_inner().entries
    }

    pub async fn profile(&self, key: &str) -> GetProfileResponse {
        let request = GetProfileRequest { player_key: key.into() };
        self.players().get_profile(request).await.unwrap().into_inner()
    }

    pub async fn reclaim(&self, key: &str, id: u64) -> Result<String, Status> {
        let request = ReclaimRequest { player_key: key.into(), id };
        Ok(self.players().reclaim(request).await?.into_inner().token)
    }

    pub async fn open_replay(
        &self,
        source: open_replay_request::Source,
    ) -> Result<OpenReplayResponse, Status> {
        let request = OpenReplayRequest { source: Some(source), ..Default::default() };
        Ok(self.replays().open_replay(request).await?.into_inner())
    }

    pub async fn export(&self, replay: &OpenReplayResponse) -> Vec<u8> {
        let request = ExportReplayRequest { replay_id: replay.replay_id.clone() };
        self.replays().export_replay(request).await.unwrap().into_inner().file
    }

    pub async fn frames(&self, replay: &OpenReplayResponse, turn: u32, count: u32) -> Vec<Frame> {
        let replay_id = replay.replay_id.clone();
        let request = ReadFramesRequest { replay_id, turn, count, board_revision: 0 };
        self.replays().read_frames(request).await.unwrap().into_inner().frames
    }
}

pub fn options(choices: &[(&str, &str)]) -> BTreeMap<String, String> {
    choices.iter().map(|&(id, choice)| (id.into(), choice.into())).collect()
}

/// An empty square room, as rows of cells parted by `gap`.
pub fn map(side: usize, gap: &str) -> String {
    let row = |ends: &str, middle: &str| {
        [vec![ends], vec![middle; side - 2], vec![ends]].concat().join(gap) + "\n"
    };
    row("2", "1") + &row("1", "0").repeat(side - 2) + &row("2", "1")
}

pub fn turned_right(heading: Direction, times: usize) -> Direction {
    DIRECTIONS[(DIRECTIONS.iter().position(|&way| way == heading).unwrap() + times) % 4]
}

pub fn tap(direction: Direction) -> Option<Input> {
    Some(Input { direction: direction.into(), ..Default::default() })
}

pub fn millis(duration: Option<prost_types::Duration>) -> u32 {
    Duration::try_from(duration.unwrap()).unwrap().as_millis().try_into().unwrap()
}

/// Fails the test, at the caller's line, if the future takes for ever.
#[track_caller]
pub fn soon<T>(future: impl Future<Output = T>) -> impl Future<Output = T> {
    let caller = Location::caller();
    async move { timeout(PATIENCE, future).await.unwrap_or_else(|_| panic!("{caller} timed out")) }
}

/// Asks again and again until there is an answer.
#[track_caller]
pub fn poll<T>(mut ask: impl AsyncFnMut() -> Option<T>) -> impl Future<Output = T> {
    soon(async move {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => sleep(Duration::from_millis(20)).await,
            }
        }
    })
}

#[track_caller]
pub fn eventually(mut holds: impl AsyncFnMut() -> bool) -> impl Future<Output = ()> {
    poll(async move || holds().await.then_some(()))
}

/// The call must have failed with this code, and with a message that holds `cause`.
#[track_caller]
pub fn assert_refused(outcome: Result<impl Debug, Status>, code: Code, cause: &str) {
    let status = outcome.expect_err("the call must be refused");
    assert_eq!(status.code(), code, "{status}");
    assert_says(status.message(), cause);
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.to_lowercase().contains(&part.to_lowercase()), "{part:?} is not in {text:?}");
}
