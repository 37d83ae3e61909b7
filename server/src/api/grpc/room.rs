//! The handlers of `RoomService`.

use futures_util::{StreamExt, TryStreamExt};
use snakepit_proto::v1::{
    services::{Encoded, room_service_server::RoomService},
    *,
};
use snakepit_rules::Clock;
use tonic::{Request, Response, Streaming};

use super::request::{RpcResult, RpcStream, open, requests};
use crate::{
    api::{
        dispatch,
        services::{Services, game_over},
        wire,
    },
    error::Error,
    limits::Peer,
    lobby::{self, Durability, NewRoom, Seating},
    matches::{self, Action, Change, GameChoice, MemberHandle},
    secret::{self, Hashed},
    store::LADDER_ROOM_CODE,
};

impl Services {
    async fn member(&self, token: &str, peer: &Peer) -> Result<MemberHandle, Error> {
        self.lobby.find(token, Clock::Server, peer).await
    }

    /// Carries out a member's action, and then stores the room as `durability` says.
    async fn act(
        &self,
        token: &str,
        action: Action,
        durability: Durability,
        peer: &Peer,
    ) -> Result<(), Error> {
        let member = self.member(token, peer).await?;
        member.act(action)?;
        self.lobby.persist(&member, durability, peer).await
    }

    /// Carries out a quick join. Returns `None` if no seat of a kind that `seating` allows is
    /// available.
    pub(in crate::api) async fn take_seat(
        &self,
        request: QuickJoinRequest,
        seating: Seating,
        peer: &Peer,
    ) -> Result<Option<Ticket>, Error> {
        let identity = wire::identity(request.entrant)?;
        if let Some(visitors) = &self.visitors {
            return visitors.join(identity, peer).map(ticket);
        }
        let wanted = self.lobby.quick_room(&request.mode, request.options)?;
        let seated = self.lobby.quick_join(wanted, identity, request.seats, seating, peer).await?;
        Ok(seated.and_then(ticket))
    }
}

fn ticket(lobby::Ticket { token, member }: lobby::Ticket) -> Option<Ticket> {
    Some(Ticket { token, room: Some(wire::room(&member.driver.code, member.driver.summary())) })
}

/// Hashes the tokens of the other players at a member's screen. Only the first 255 tokens are used,
/// because no match can have more seats.
fn hashed(tokens: &[String]) -> Vec<Hashed> {
    tokens.iter().take(u8::MAX.into()).map(Hashed::of).collect()
}

#[tonic::async_trait]
impl RoomService for Services {
    async fn list_rooms(&self, request: Request<ListRoomsRequest>) -> RpcResult<ListRoomsResponse> {
        let listed = self.lobby.list(&request.get_ref().mode).await?.into_iter();
        let rooms = listed.map(|(code, summary)| wire::room(&code, summary)).collect();
        Ok(Response::new(ListRoomsResponse { rooms }))
    }

    async fn create_room(
        &self,
        request: Request<CreateRoomRequest>,
    ) -> RpcResult<CreateRoomResponse> {
        let (request, peer) = open(request)?;
        let room = NewRoom {
            mode: request.mode,
            options: request.options,
            wanted_players: request.wanted_players,
            private: request.private,
            bot_strength: wire::strength(request.bot_strength)?,
            spectate: request.spectate,
            seed: request.seed,
            held: request.held,
            party: request.party,
            listed: request.listed,
            lockstep: request.lockstep,
            // A negative timeout becomes zero, which the lobby then refuses as out of range.
            turn_timeout: request.turn_timeout.map(|time| time.try_into().unwrap_or_default()),
        };
        let created = self.lobby.create(room, wire::identity(request.entrant)?, &peer).await?;
        Ok(Response::new(CreateRoomResponse { ticket: ticket(created) }))
    }

    async fn quick_join(&self, request: Request<QuickJoinRequest>) -> RpcResult<QuickJoinResponse> {
        let (request, peer) = open(request)?;
        let ticket = self.take_seat(request, Seating::New, &peer).await?;
        Ok(Response::new(QuickJoinResponse { ticket }))
    }

    async fn join_room(&self, request: Request<JoinRoomRequest>) -> RpcResult<JoinRoomResponse> {
        let (JoinRoomRequest { code, entrant, spectate }, peer) = open(request)?;
        let identity = wire::identity(entrant)?;
        let joined = match &self.visitors {
            Some(visitors) => visitors.join(identity, &peer)?,
            None if code.trim().eq_ignore_ascii_case(LADDER_ROOM_CODE) => {
                let entrance = self.entrance.as_ref().ok_or(Error::NoLadder)?;
                entrance.enter(identity, spectate, &peer).await?
            }
            None => self.lobby.join(&code, identity, spectate, &peer).await?,
        };
        Ok(Response::new(JoinRoomResponse { ticket: ticket(joined) }))
    }

    type AttendStream = RpcStream<Encoded>;

    async fn attend(
        &self,
        request: Request<Streaming<AttendRequest>>,
    ) -> RpcResult<Self::AttendStream> {
        let (stream, peer) = open(request)?;
        let responses =
            dispatch::attend(self, peer, requests(stream, self.message_bytes())).await?;
        Ok(Response::new(responses.err_into().boxed()))
    }

    async fn start_match(
        &self,
        request: Request<StartMatchRequest>,
    ) -> RpcResult<StartMatchResponse> {
        let (StartMatchRequest { token }, peer) = open(request)?;
        self.act(&token, Action::Start, Durability::Deferrable, &peer).await?;
        Ok(Response::new(StartMatchResponse {}))
    }

    async fn set_ready(&self, request: Request<SetReadyRequest>) -> RpcResult<SetReadyResponse> {
        let (SetReadyRequest { token, ready }, peer) = open(request)?;
        self.act(&token, Action::SetReady(ready), Durability::Deferrable, &peer).await?;
        Ok(Response::new(SetReadyResponse {}))
    }

    async fn react(&self, request: Request<ReactRequest>) -> RpcResult<ReactResponse> {
        let (ReactRequest { token, reaction }, peer) = open(request)?;
        let reaction = wire::reaction(reaction)?;
        self.member(&token, &peer).await?.act(Action::React(reaction))?;
        Ok(Response::new(ReactResponse {}))
    }

    async fn change_room(
        &self,
        request: Request<ChangeRoomRequest>,
    ) -> RpcResult<ChangeRoomResponse> {
        let (request, peer) = open(request)?;
        let ChangeRoomRequest {
            token, locked, held, bots, bot_strength, goal, reset_points, ..
        } = request;
        let (game, options) = match request.mode {
            _ if request.draw_mode => (GameChoice::Drawn, Default::default()),
            mode if mode.is_empty() => (GameChoice::Same, request.options),
            mode => (GameChoice::Named(mode), request.options),
        };
        peer.check_write_limit()?;
        let bot_strength = wire::strength(bot_strength)?;
        let host = self.member(&token, &peer).await?;
        let change =
            Change { locked, held, bots, bot_strength, goal, reset_points, ..Change::default() };
        let room = wire::room(&host.driver.code, host.change(change, game, options)?);
        self.lobby.persist(&host, Durability::Required, &peer).await?;
        Ok(Response::new(ChangeRoomResponse { room: Some(room) }))
    }

    async fn remove_member(
        &self,
        request: Request<RemoveMemberRequest>,
    ) -> RpcResult<RemoveMemberResponse> {
        let (RemoveMemberRequest { token, member }, peer) = open(request)?;
        self.act(&token, Action::Remove(wire::member_id(member)?), Durability::Required, &peer)
            .await?;
        Ok(Response::new(RemoveMemberResponse {}))
    }

    async fn place_bet(&self, request: Request<PlaceBetRequest>) -> RpcResult<PlaceBetResponse> {
        let (PlaceBetRequest { token, seat, stake }, peer) = open(request)?;
        let member = self.member(&token, &peer).await?;
        peer.check_write_limit()?;
        let purse = member.bet(seat, stake)?;
        self.lobby.persist(&member, Durability::BestEffort, &peer).await?;
        Ok(Response::new(PlaceBetResponse { purse: Some(wire::purse(purse)) }))
    }

    async fn set_paused(&self, request: Request<SetPausedRequest>) -> RpcResult<SetPausedResponse> {
        let (SetPausedRequest { token, paused, together }, peer) = open(request)?;
        self.act(&token, Action::Pause(paused, hashed(&together)), Durability::Deferrable, &peer)
            .await?;
        Ok(Response::new(SetPausedResponse {}))
    }

    async fn finish_match(
        &self,
        request: Request<FinishMatchRequest>,
    ) -> RpcResult<FinishMatchResponse> {
        let (FinishMatchRequest { token, together }, peer) = open(request)?;
        let member = self.member(&token, &peer).await?;
        member.act(Action::FinishWith(hashed(&together)))?;
        let ending = member.finish()?;
        Ok(Response::new(FinishMatchResponse { game_over: Some(game_over(&ending).await?) }))
    }

    async fn play_again(&self, request: Request<PlayAgainRequest>) -> RpcResult<PlayAgainResponse> {
        let (PlayAgainRequest { token }, peer) = open(request)?;
        let member = self.member(&token, &peer).await?;
        let of_ladder = self.entrance.as_ref().map(|entrance| &entrance.visitors);
        let is_visitor = member.driver.inspect(matches::Room::is_refereed);
        match self.visitors.as_deref().or(of_ladder).filter(|_| is_visitor) {
            Some(visitors) => visitors.play_again(&member, &peer)?,
            None => self.lobby.play_again(&member).await?,
        }
        self.lobby.persist(&member, Durability::Deferrable, &peer).await?;
        Ok(Response::new(PlayAgainResponse {}))
    }

    async fn leave_room(&self, request: Request<LeaveRoomRequest>) -> RpcResult<LeaveRoomResponse> {
        let (LeaveRoomRequest { token, together }, peer) = open(request)?;
        let member = self.member(&token, &peer).await?;
        member.act(Action::FinishWith(hashed(&together)))?;
        member.act(Action::Leave)?;
        self.lobby.persist(&member, Durability::Deferrable, &peer).await?;
        Ok(Response::new(LeaveRoomResponse {}))
    }

    async fn save_game(&self, request: Request<SaveGameRequest>) -> RpcResult<SaveGameResponse> {
        let (SaveGameRequest { token }, peer) = open(request)?;
        if secret::is_unrecorded(&token) {
            return Err(Error::SaveUnrecorded.into());
        }
        let member = self.member(&token, &peer).await?;
        self.lobby.save(&member, &peer).await?;
        Ok(Response::new(SaveGameResponse {}))
    }

    async fn load_game(&self, request: Request<LoadGameRequest>) -> RpcResult<LoadGameResponse> {
        let (LoadGameRequest { entrant }, peer) = open(request)?;
        let loaded = self.lobby.load(wire::identity(entrant)?, &peer).await?;
        Ok(Response::new(LoadGameResponse { ticket: ticket(loaded) }))
    }
}
