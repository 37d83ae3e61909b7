//! A player or spectator in a room.

use tonic::Status;

use super::*;

/// Rooms start only when full or told to, and then at once. Bomber's one enemy is slow and far off.
pub const QUICK_ROOMS: &str = "
[modes.bomber]
width = 41
height = 41
enemies = 1
enemy_speed = 2

[rooms]
wait_seconds = 600
gather_seconds = 0.05
countdown_seconds = 0.05
";

pub fn entrant(name: &str) -> Option<Entrant> {
    Some(Entrant { player_name: name.into(), player_key: KEY.into(), ..Default::default() })
}

/// An entrant whose name has a player key of its own, unlike those of [`entrant`], who share [`KEY`].
pub fn keyed_entrant(name: &str) -> Option<Entrant> {
    Some(Entrant { player_name: name.into(), player_key: key_of(name), ..Default::default() })
}

pub fn key_of(name: &str) -> String {
    format!("the-key-that-belongs-to-{name}")
}

/// A room with the server's defaults, whose host Ann has a player key of her own.
pub fn room(mode: &str, wanted_players: u32) -> CreateRoomRequest {
    let entrant = keyed_entrant("Ann");
    CreateRoomRequest { mode: mode.into(), entrant, wanted_players, ..Default::default() }
}

pub fn arena(wanted_players: u32) -> CreateRoomRequest {
    CreateRoomRequest {
        mode: "arena".into(),
        entrant: entrant("Ann"),
        wanted_players,
        bot_strength: BotStrength::Easy.into(),
        ..Default::default()
    }
}

/// League's score counts turns, so even a player who presses nothing is ranked.
pub fn league(wanted_players: u32) -> CreateRoomRequest {
    CreateRoomRequest { mode: "league".into(), ..arena(wanted_players) }
}

pub fn bomber(wanted_players: u32) -> CreateRoomRequest {
    CreateRoomRequest { mode: "bomber".into(), seed: Some(1), ..arena(wanted_players) }
}

/// A field so wide that a snake left to itself lives for many turns.
pub fn wide_arena() -> CreateRoomRequest {
    CreateRoomRequest { options: options(&[("compact", "off")]), ..arena(26) }
}

pub async fn running_pair(server: &Server, request: CreateRoomRequest) -> (Member, Member) {
    let starts_itself = request.wanted_players == 2;
    let mut ann = server.host(request).await;
    let mut bo = server.join(&ann, "Bo").await;
    if !starts_itself {
        ann.start_match().await.unwrap();
    }
    ann.until_state(RoomState::Running).await;
    bo.until_state(RoomState::Running).await;
    (ann, bo)
}

impl Client {
    pub async fn create_room(&self, request: CreateRoomRequest) -> Result<Ticket, Status> {
        Ok(self.rooms().create_room(request).await?.into_inner().ticket.unwrap())
    }

    pub async fn join_room(
        &self,
        code: &str,
        name: &str,
        spectate: bool,
    ) -> Result<Ticket, Status> {
        let request = JoinRoomRequest { code: code.into(), entrant: entrant(name), spectate };
        Ok(self.rooms().join_room(request).await?.into_inner().ticket.unwrap())
    }

    pub async fn list_rooms(&self, mode: &str) -> Vec<Room> {
        let request = ListRoomsRequest { mode: mode.into() };
        self.rooms().list_rooms(request).await.unwrap().into_inner().rooms
    }

    /// Opens a stream, and reads its first message.
    pub async fn attend(&self, token: &str) -> Result<Member, Status> {
        let first = AttendRequest { token: token.into(), ..Default::default() };
        let mut rooms = self.rooms();
        let mut stream = Duplex::open(first, |requests| rooms.attend(requests)).await?;
        let seen = stream.next().await?;
        Ok(Member { client: self.clone(), token: token.into(), stream, seen })
    }

    pub async fn host(&self, request: CreateRoomRequest) -> Member {
        self.try_host(request).await.unwrap()
    }

    pub async fn try_host(&self, request: CreateRoomRequest) -> Result<Member, Status> {
        self.attend(&self.create_room(request).await?.token).await
    }

    pub async fn enter(&self, request: JoinRoomRequest) -> Result<Member, Status> {
        let joined = self.rooms().join_room(request).await?;
        self.attend(&joined.into_inner().ticket.unwrap().token).await
    }

    /// Takes a seat under the player key that belongs to `name`.
    pub async fn join_keyed(&self, code: &str, name: &str) -> Result<Member, Status> {
        let entrant = keyed_entrant(name);
        self.enter(JoinRoomRequest { code: code.into(), entrant, spectate: false }).await
    }

    pub async fn join(&self, host: &Member, name: &str) -> Member {
        let ticket = self.join_room(&host.room().code, name, false).await.unwrap();
        self.attend(&ticket.token).await.unwrap()
    }

    pub async fn spectate(&self, host: &Member) -> Member {
        let ticket = self.join_room(&host.room().code, "", true).await.unwrap();
        self.attend(&ticket.token).await.unwrap()
    }

    /// Plays Arena against bots until the snake has eaten, and gives the stored result of that
    /// match. The server's rooms must start by themselves.
    pub async fn ranked_arena_result(&self, request: CreateRoomRequest) -> (Member, GameOver) {
        loop {
            let mut player = self.host(request.clone()).await;
            player.until_turn(0).await;
            while player.seen.game_over.is_none() && player.frame().players[0].length == 3 {
                let turn = player.frame().turn;
                player.press(tap(toward_fruit(player.frame(), 0)), turn);
                player.until(|own| own.frame().turn > turn || own.seen.game_over.is_some()).await;
            }
            let result = player.finish().await;
            if result.length > 3 {
                return (player, result);
            }
        }
    }

    pub async fn load(&self, key: &str) -> Result<Member, Status> {
        let entrant = Some(Entrant { player_key: key.into(), ..Default::default() });
        let loaded = self.rooms().load_game(LoadGameRequest { entrant }).await?;
        self.attend(&loaded.into_inner().ticket.unwrap().token).await
    }
}

#[derive(Debug)]
pub struct Member {
    pub client: Client,
    pub token: String,
    pub stream: Duplex<AttendRequest, AttendResponse>,
    /// The newest of each part that the stream has brought.
    pub seen: AttendResponse,
}

impl Member {
    pub fn room(&self) -> &Room {
        self.seen.room.as_ref().unwrap()
    }

    pub fn frame(&self) -> &Frame {
        self.seen.frame.as_ref().unwrap()
    }

    pub fn code(&self) -> String {
        self.room().code.clone()
    }

    /// The turn of the newest frame, or `None` before the first frame.
    pub fn turn(&self) -> Option<u32> {
        self.seen.frame.as_ref().map(|frame| frame.turn)
    }

    pub fn names(&self) -> Vec<&str> {
        self.room().seats.iter().map(|seat| seat.player_name.as_str()).collect()
    }

    pub fn press(&self, input: Option<Input>, sequence: u32) {
        self.stream.send(AttendRequest { input, sequence, ..Default::default() });
    }

    pub fn drop_a_bomb(&self) {
        self.press(Some(Input { action: true, ..Default::default() }), 0);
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

    #[track_caller]
    pub fn until_turn(&mut self, turn: u32) -> impl Future<Output = ()> {
        self.until(move |member| member.turn() >= Some(turn))
    }

    /// Waits for the stream to bring this member's stored result.
    pub async fn result(&mut self) -> GameOver {
        let stored = |result: &GameOver| result.storage() == Storage::Stored;
        self.until(|member| member.seen.game_over.as_ref().is_some_and(stored)).await;
        self.seen.game_over.take().unwrap()
    }

    pub async fn start_match(&self) -> Result<(), Status> {
        let request = StartMatchRequest { token: self.token.clone() };
        self.client.rooms().start_match(request).await.map(drop)
    }

    pub async fn change(&self, change: ChangeRoomRequest) -> Result<Room, Status> {
        let request = ChangeRoomRequest { token: self.token.clone(), ..change };
        Ok(self.client.rooms().change_room(request).await?.into_inner().room.unwrap())
    }

    pub async fn remove(&self, member: u64) -> Result<(), Status> {
        let request = RemoveMemberRequest { token: self.token.clone(), member };
        self.client.rooms().remove_member(request).await.map(drop)
    }

    /// Pauses a private match. `together` has the tokens of all members who have a seat.
    pub async fn pause_together(&self, together: Vec<String>) {
        let request = SetPausedRequest { token: self.token.clone(), paused: true, together };
        self.client.rooms().set_paused(request).await.unwrap();
    }

    pub async fn set_paused(&self, paused: bool) -> Result<(), Status> {
        let request = SetPausedRequest { token: self.token.clone(), paused, together: Vec::new() };
        self.client.rooms().set_paused(request).await.map(drop)
    }

    /// Stops the clock, and gives the frame at which it stands.
    pub async fn pause(&mut self) -> Frame {
        self.set_paused(true).await.unwrap();
        self.until(|member| member.room().paused).await;
        self.frame().clone()
    }

    pub async fn save(&self) -> Result<(), Status> {
        let request = SaveGameRequest { token: self.token.clone() };
        self.client.rooms().save_game(request).await.map(drop)
    }

    pub async fn finish(&self) -> GameOver {
        poll(async || {
            let request = FinishMatchRequest { token: self.token.clone(), together: Vec::new() };
            let answer = self.client.rooms().finish_match(request).await.unwrap().into_inner();
            answer.game_over.filter(|result| result.storage() == Storage::Stored)
        })
        .await
    }

    pub async fn play_again(&self) {
        let request = PlayAgainRequest { token: self.token.clone() };
        self.client.rooms().play_again(request).await.unwrap();
    }

    pub async fn leave(&self) {
        let request = LeaveRoomRequest { token: self.token.clone(), together: Vec::new() };
        self.client.rooms().leave_room(request).await.unwrap();
    }

    /// Drops the stream without a word, and gives the token.
    pub fn vanish(self) -> String {
        self.token
    }
}
