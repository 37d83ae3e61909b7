//! As much of `RoomService` as a bot needs to play in a tournament.

use std::{
    convert::Infallible,
    future::{Ready, ready},
    sync::Arc,
    time::Duration,
};

use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::BoxStream};
use hyper::{body::Incoming, server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use prost::Message;
use snakepit_battlesnake::{Fault, FaultKind};
use snakepit_proto::v1::*;
use snakepit_rules::Setup;
use tokio::{net::TcpListener, task::JoinSet, time::timeout};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};
use tonic::{
    Request, Response, Status, Streaming,
    body::Body,
    server::{Grpc, StreamingService, UnaryService},
};
use tonic_prost::ProstCodec;

use super::{net::acceptor::Acceptor, wire, wording};
use crate::{
    error::Error,
    matches::HEARTBEAT,
    referee::{Shown, Visit, Visitors},
};

const CODE: &str = "TOURN";
const MESSAGE_BYTES: usize = 64 << 10;
const MAX_CONNECTIONS: usize = 256;
/// How long the bots get to hear that the tournament is over.
const FAREWELL: Duration = Duration::from_secs(1);

pub struct TournamentRoom {
    pub visitors: Arc<Visitors>,
    pub setup: Setup,
    pub keys: snakepit_rules::Keys,
    pub timeout: Duration,
    pub over: CancellationToken,
}

impl TournamentRoom {
    /// Returns soon after `over` is cancelled.
    pub async fn serve(self, listener: TcpListener) {
        let (room, mut acceptor) = (Arc::new(self), Acceptor::new(listener));
        let mut connections = JoinSet::new();
        while let Some((socket, _)) = room.over.run_until_cancelled(acceptor.next()).await {
            while connections.try_join_next().is_some() {}
            if connections.len() < MAX_CONNECTIONS {
                let _ = socket.set_nodelay(true);
                let room = room.clone();
                let calls =
                    service_fn(move |call| room.clone().route(call).map(Ok::<_, Infallible>));
                let mut builder = http2::Builder::new(TokioExecutor::new());
                builder.timer(TokioTimer::new()).keep_alive_interval(Duration::from_secs(10));
                connections.spawn(builder.serve_connection(TokioIo::new(socket), calls));
            }
        }
        let _ = timeout(FAREWELL, connections.join_all()).await;
    }

    async fn route(self: Arc<Self>, call: http::Request<Incoming>) -> http::Response<Body> {
        let visitors = &self.visitors;
        match call.uri().path().strip_prefix("/snakepit.v1.RoomService/") {
            Some("QuickJoin") => {
                let join = |request: QuickJoinRequest| self.ticket(request.entrant);
                single(call, |request| Ok(QuickJoinResponse { ticket: Some(join(request)?) })).await
            }
            Some("JoinRoom") => {
                let join = |request: JoinRoomRequest| self.ticket(request.entrant);
                single(call, |request| Ok(JoinRoomResponse { ticket: Some(join(request)?) })).await
            }
            Some("PlayAgain") => {
                let again = |PlayAgainRequest { token }| visitors.play_again(&token);
                single(call, |request| again(request).map(|()| PlayAgainResponse {})).await
            }
            Some("LeaveRoom") => {
                let leave = |LeaveRoomRequest { token, .. }| {
                    visitors.leave(&token);
                    Ok(LeaveRoomResponse {})
                };
                single(call, leave).await
            }
            Some("Attend") => grpc().streaming(Attend(self), call).await,
            _ => Status::from(Error::NotInTournament).into_http(),
        }
    }

    fn ticket(&self, entrant: Option<Entrant>) -> Result<Ticket, Error> {
        let token = self.visitors.join(entrant.unwrap_or_default().player_name.trim())?;
        Ok(Ticket { token, room: Some(self.room(&Shown::default())) })
    }

    fn room(&self, shown: &Shown) -> Room {
        let state = match (&shown.view, shown.stopped) {
            (None, _) => RoomState::Waiting,
            (Some(_), false) => RoomState::Running,
            (Some(_), true) => RoomState::Stopped,
        };
        let roster = shown.view.iter().flat_map(|view| view.roster.iter().enumerate());
        Room {
            code: CODE.into(),
            mode: self.setup.mode.clone(),
            options: self.setup.options.clone(),
            state: state.into(),
            seats: roster.map(|(number, player)| wire::seat(number, player)).collect(),
            wanted_players: self.setup.seats.into(),
            max_players: self.setup.seats.into(),
            private: true,
            turn_interval: Some(wire::duration(self.setup.interval())),
            turn_timeout: Some(wire::duration(self.timeout)),
            match_number: shown.match_number,
            max_lead: 1,
            ..Room::default()
        }
    }

    /// `board` is the match and the revision of the tiles that the stream has had.
    fn messages(&self, shown: &Shown, is_new: bool, board: &mut (u32, u32)) -> Vec<AttendResponse> {
        let seat = shown.view.as_ref().map(|view| view.seat.into());
        let bare =
            AttendResponse { room: Some(self.room(shown)), seat, ..AttendResponse::default() };
        let Some(view) = shown.view.as_deref().filter(|_| is_new) else { return vec![bare] };
        let had = std::mem::replace(board, (shown.match_number, view.scene.board.revision));
        let frame = wire::frame(view.clone(), if had == *board { had.1 } else { 0 });
        let mut messages = vec![AttendResponse { frame: Some(frame), ..bare.clone() }];
        if shown.stopped {
            let game_over = Some(wire::unstored_game_over(view));
            messages.push(AttendResponse { game_over, ..bare });
        }
        messages
    }

    async fn attend(
        self: Arc<Self>,
        mut requests: Streaming<AttendRequest>,
    ) -> Result<Response<Messages>, Status> {
        let first = requests.message().await?.ok_or(Error::FirstMessageNeedsTicket)?;
        let visit = Arc::new(self.visitors.attend(&first.token)?);
        let reader =
            AbortOnDropHandle::new(tokio::spawn(self.clone().read(visit.clone(), first, requests)));
        let state = (self, visit, reader, None, (0, 0));
        let batches = futures_util::stream::try_unfold(state, |mut state| async move {
            let (room, visit, _, known, board) = &mut state;
            let shown = tokio::select! {
                biased;
                shown = visit.next(*known, HEARTBEAT) => shown?,
                () = room.over.cancelled() => return Err(Error::TournamentOver),
            };
            let is_new = known.replace(shown.revision) != Some(shown.revision);
            Ok(Some((room.messages(&shown, is_new, board), state)))
        });
        let messages = batches.flat_map(|batch| {
            futures_util::stream::iter(match batch {
                Ok(messages) => messages.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error.into())],
            })
        });
        Ok(Response::new(messages.boxed()))
    }

    async fn read(
        self: Arc<Self>,
        visit: Arc<Visit>,
        first: AttendRequest,
        mut requests: Streaming<AttendRequest>,
    ) {
        let mut next = Some(first);
        while let Some(AttendRequest { input, turn, .. }) = next {
            if input.is_some() || turn.is_some() {
                let input = input.map(|input| wire::input(Some(&input), self.keys)).transpose();
                let fault = |error| Fault::new(FaultKind::BadMove, &wording::sentence(&error));
                visit.press(turn, input.map_err(fault));
            }
            next = requests.message().await.ok().flatten();
        }
    }
}

type Messages = BoxStream<'static, Result<AttendResponse, Status>>;

struct Attend(Arc<TournamentRoom>);

impl StreamingService<AttendRequest> for Attend {
    type Response = AttendResponse;
    type ResponseStream = Messages;
    type Future = BoxFuture<'static, Result<Response<Messages>, Status>>;

    fn call(&mut self, request: Request<Streaming<AttendRequest>>) -> Self::Future {
        self.0.clone().attend(request.into_inner()).boxed()
    }
}

struct Single<F>(F);

impl<In, Out, F: FnMut(In) -> Result<Out, Error>> UnaryService<In> for Single<F> {
    type Response = Out;
    type Future = Ready<Result<Response<Out>, Status>>;

    fn call(&mut self, request: Request<In>) -> Self::Future {
        ready(self.0(request.into_inner()).map(Response::new).map_err(Status::from))
    }
}

async fn single<In: Message + Default + 'static, Out: Message + 'static>(
    call: http::Request<Incoming>,
    answer: impl FnMut(In) -> Result<Out, Error>,
) -> http::Response<Body> {
    grpc().unary(Single(answer), call).await
}

fn grpc<Out: Message + 'static, In: Message + Default + 'static>() -> Grpc<ProstCodec<Out, In>> {
    Grpc::new(ProstCodec::default()).max_decoding_message_size(MESSAGE_BYTES)
}
