//! `RoomService`.

use std::time::Duration;

use futures_util::{StreamExt, stream::BoxStream};
use snakepit_proto::v1::{room_service_server::RoomService, *};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use tonic::{Request, Response, Status, Streaming};

use super::{Reply, Services};
use crate::{
    quota::{Peer, RateLimit, Resource},
    rooms::{Attendee, Steering, Visitor},
    wire,
};

/// How long a client that has promised signs of life may be silent.
const SILENCE_LIMIT: Duration = Duration::from_secs(3);

impl Services {
    async fn visitor<T>(&self, token: &str, request: &Request<T>) -> Result<Visitor, Status> {
        self.rooms.visitor(token, &Peer::of(request)?).await
    }
}

#[tonic::async_trait]
impl RoomService for Services {
    async fn list_rooms(&self, request: Request<ListRoomsRequest>) -> Reply<ListRoomsResponse> {
        Ok(Response::new(ListRoomsResponse { rooms: self.rooms.list(&request.get_ref().mode)? }))
    }

    async fn create_room(&self, request: Request<CreateRoomRequest>) -> Reply<CreateRoomResponse> {
        let peer = Peer::of(&request)?;
        let ticket = self.rooms.create(request.into_inner(), &peer)?;
        Ok(Response::new(CreateRoomResponse { ticket: Some(ticket) }))
    }

    async fn quick_join(&self, request: Request<QuickJoinRequest>) -> Reply<QuickJoinResponse> {
        let peer = Peer::of(&request)?;
        let ticket = self.rooms.quick_join(request.into_inner(), &peer)?;
        Ok(Response::new(QuickJoinResponse { ticket: Some(ticket) }))
    }

    async fn join_room(&self, request: Request<JoinRoomRequest>) -> Reply<JoinRoomResponse> {
        let peer = Peer::of(&request)?;
        let ticket = self.rooms.join(request.into_inner(), &peer)?;
        Ok(Response::new(JoinRoomResponse { ticket: Some(ticket) }))
    }

    type AttendStream = BoxStream<'static, Result<AttendResponse, Status>>;

    async fn attend(
        &self,
        request: Request<Streaming<AttendRequest>>,
    ) -> Reply<Self::AttendStream> {
        let peer = Peer::of(&request)?;
        let permit = peer.take(Resource::Stream)?;
        let mut requests = request.into_inner();
        let no_token =
            || Status::invalid_argument("A stream's first message needs a ticket's token.");
        let first = requests.message().await?.ok_or_else(no_token)?;
        let attendee = Attendee::new(self.rooms.visitor(&first.token, &peer).await?)?;

        // A task of its own reads eagerly even while the client is slow to take frames.
        let rate = self.keeper.config.limits.inputs_per_second.get();
        let steering = attendee.steering();
        let reader = AbortOnDropHandle::new(tokio::spawn(async move {
            let reason = read_inputs(first, requests, &steering, peer, rate).await;
            // A stream that is stuck on a full socket would not get to do this.
            steering.let_go();
            reason
        }));
        let held = (attendee, reader, permit, self.attendance.token());
        let messages = futures_util::stream::try_unfold(held, |mut held| async move {
            let message = tokio::select! {
                biased;
                ended = &mut held.1 => Err(ended.unwrap_or(Status::internal("The stream failed."))),
                message = held.0.next() => message,
            };
            Ok(Some((message?, held)))
        });
        Ok(Response::new(messages.boxed()))
    }

    async fn start_match(&self, request: Request<StartMatchRequest>) -> Reply<StartMatchResponse> {
        let visitor = self.visitor(&request.get_ref().token, &request).await?;
        visitor.act(|room, id| room.start_for_host(id))?;
        Ok(Response::new(StartMatchResponse {}))
    }

    async fn place_bet(&self, request: Request<PlaceBetRequest>) -> Reply<PlaceBetResponse> {
        let PlaceBetRequest { token, seat, stake } = request.get_ref();
        let visitor = self.visitor(token, &request).await?;
        let purse = visitor.act(|room, id| room.place_bet(id, *seat, *stake))?;
        Ok(Response::new(PlaceBetResponse { purse: Some(purse.into()) }))
    }

    async fn set_paused(&self, request: Request<SetPausedRequest>) -> Reply<SetPausedResponse> {
        let SetPausedRequest { token, paused } = request.get_ref();
        self.visitor(token, &request).await?.act(|room, _| room.set_paused(*paused))?;
        Ok(Response::new(SetPausedResponse {}))
    }

    async fn finish_match(
        &self,
        request: Request<FinishMatchRequest>,
    ) -> Reply<FinishMatchResponse> {
        let visitor = self.visitor(&request.get_ref().token, &request).await?;
        let ending = visitor.act(|room, id| room.finish(id))?;
        Ok(Response::new(FinishMatchResponse { game_over: Some(ending.told().await?) }))
    }

    async fn play_again(&self, request: Request<PlayAgainRequest>) -> Reply<PlayAgainResponse> {
        self.visitor(&request.get_ref().token, &request)
            .await?
            .act(|room, id| room.play_again(id))?;
        Ok(Response::new(PlayAgainResponse {}))
    }

    async fn leave_room(&self, request: Request<LeaveRoomRequest>) -> Reply<LeaveRoomResponse> {
        self.visitor(&request.get_ref().token, &request).await?.leave()?;
        Ok(Response::new(LeaveRoomResponse {}))
    }

    async fn save_game(&self, request: Request<SaveGameRequest>) -> Reply<SaveGameResponse> {
        let visitor = self.visitor(&request.get_ref().token, &request).await?;
        let save = visitor.act(|room, id| room.save(id))?;
        if self.keeper.store.save_of(save.key).await?.is_none() {
            Peer::of(&request)?.count_new_save()?;
        }
        // With a checkpoint, a load can end the original from any process.
        self.keeper.flush(Some(save.match_id)).await?;
        let limit = self.keeper.config.storage.max_saves;
        if !self.keeper.store.put_save(&save, limit).await? {
            let message = format!("The server has no room for a new save: it keeps {limit}.");
            return Err(Status::resource_exhausted(message));
        }
        Ok(Response::new(SaveGameResponse {}))
    }

    async fn load_game(&self, request: Request<LoadGameRequest>) -> Reply<LoadGameResponse> {
        let peer = Peer::of(&request)?;
        let ticket = self.rooms.load(request.into_inner().entrant, &peer).await?;
        Ok(Response::new(LoadGameResponse { ticket: Some(ticket) }))
    }
}

/// Returns only when the stream must end, with the reason.
async fn read_inputs(
    first: AttendRequest,
    mut requests: Streaming<AttendRequest>,
    steering: &Steering,
    peer: Peer,
    per_second: u32,
) -> Status {
    let mut rate = RateLimit::per_second(per_second);
    let patience = if first.keeps_alive { SILENCE_LIMIT } else { Duration::MAX };
    let mut request = first;
    while rate.allows_one_more() {
        if let Some(input) = &request.input {
            steering.press(peer.count_request().map(|()| input), request.sequence);
        }
        request = match timeout(patience, requests.message()).await {
            Ok(Ok(Some(request))) => request,
            // One who only watches may close the sending half.
            Ok(Ok(None)) => std::future::pending().await,
            Ok(Err(status)) => return wire::name_size_limit(status),
            Err(_) => {
                return Status::unavailable("The server heard nothing from the client for 3 s.");
            }
        };
    }
    Status::resource_exhausted(format!("A stream may send at most {per_second} inputs a second."))
}
