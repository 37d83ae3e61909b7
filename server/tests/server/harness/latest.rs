//! A member of a room who speaks today's protocol.

use snakepit_proto::v1::{room_service_client::RoomServiceClient, *};
use tonic::{Status, transport::Channel};

use super::{Client, Duplex, soon};

/// Each name has a key of its own.
pub fn entrant(name: &str) -> Option<Entrant> {
    Some(Entrant { player_name: name.into(), player_key: key_of(name), bot: false })
}

pub fn key_of(name: &str) -> String {
    format!("the-key-that-belongs-to-{name}")
}

pub fn room(mode: &str, wanted_players: u32) -> CreateRoomRequest {
    let (mode, entrant) = (mode.into(), entrant("Ann"));
    CreateRoomRequest { mode, entrant, wanted_players, ..Default::default() }
}

#[derive(Debug)]
pub struct Member {
    pub rooms: RoomServiceClient<Channel>,
    pub token: String,
    pub stream: Duplex<AttendRequest, AttendResponse>,
    /// The newest of each part that the stream has brought.
    pub seen: AttendResponse,
}

impl Member {
    pub async fn create(client: &Client, request: CreateRoomRequest) -> Result<Self, Status> {
        let created = RoomServiceClient::new(client.0.clone()).create_room(request).await?;
        Self::attend(client, created.into_inner().ticket.unwrap().token).await
    }

    pub async fn join(client: &Client, code: &str, name: &str) -> Result<Self, Status> {
        let request =
            JoinRoomRequest { code: code.into(), entrant: entrant(name), spectate: false };
        Self::enter(client, request).await
    }

    pub async fn enter(client: &Client, request: JoinRoomRequest) -> Result<Self, Status> {
        let joined = RoomServiceClient::new(client.0.clone()).join_room(request).await?;
        Self::attend(client, joined.into_inner().ticket.unwrap().token).await
    }

    pub async fn attend(client: &Client, token: String) -> Result<Self, Status> {
        let first = AttendRequest { token: token.clone(), ..Default::default() };
        let mut rooms = RoomServiceClient::new(client.0.clone());
        let mut stream = Duplex::open(first, |requests| rooms.attend(requests)).await?;
        let seen = stream.next().await?;
        Ok(Self { rooms, token, stream, seen })
    }

    pub fn room(&self) -> &Room {
        self.seen.room.as_ref().unwrap()
    }

    pub fn code(&self) -> String {
        self.room().code.clone()
    }

    pub fn names(&self) -> Vec<&str> {
        self.room().seats.iter().map(|seat| seat.player_name.as_str()).collect()
    }

    pub fn turn(&self) -> Option<u32> {
        self.seen.frame.as_ref().map(|frame| frame.turn)
    }

    pub async fn read(&mut self) -> Result<(), Status> {
        let (new, old) = (self.stream.next().await?, std::mem::take(&mut self.seen));
        self.seen = AttendResponse {
            room: new.room.or(old.room),
            frame: new.frame.or(old.frame),
            refusal: new.refusal.or(old.refusal),
            game_over: new.game_over.or(old.game_over),
            purse: new.purse.or(old.purse),
            ..new
        };
        Ok(())
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> impl Future<Output = ()> {
        soon(async move {
            while !holds(self) {
                self.read().await.unwrap();
            }
        })
    }

    #[track_caller]
    pub fn until_state(&mut self, state: RoomState) -> impl Future<Output = ()> {
        self.until(move |member| member.room().state() == state)
    }

    pub async fn start_match(&mut self) -> Result<(), Status> {
        self.rooms.start_match(StartMatchRequest { token: self.token.clone() }).await.map(drop)
    }

    pub async fn change(&mut self, change: ChangeRoomRequest) -> Result<Room, Status> {
        let request = ChangeRoomRequest { token: self.token.clone(), ..change };
        Ok(self.rooms.change_room(request).await?.into_inner().room.unwrap())
    }

    pub async fn remove(&mut self, member: u64) -> Result<(), Status> {
        let request = RemoveMemberRequest { token: self.token.clone(), member };
        self.rooms.remove_member(request).await.map(drop)
    }

    /// `together` has the tokens of all who have a seat.
    pub async fn pause(&mut self, together: Vec<String>) {
        let request = SetPausedRequest { token: self.token.clone(), paused: true, together };
        self.rooms.set_paused(request).await.unwrap();
    }

    pub fn drop_a_bomb(&self) {
        let input = Some(Input { action: true, ..Default::default() });
        self.stream.send(AttendRequest { input, ..Default::default() });
    }

    pub async fn finish(&mut self) -> GameOver {
        let request = FinishMatchRequest { token: self.token.clone(), together: Vec::new() };
        self.rooms.finish_match(request).await.unwrap().into_inner().game_over.unwrap()
    }

    pub async fn leave(mut self) {
        self.rooms
            .leave_room(LeaveRoomRequest { token: self.token.clone(), together: Vec::new() })
            .await
            .unwrap();
    }
}
