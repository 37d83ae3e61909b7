//! Says how each RPC of the protocol is routed. A test fails if an RPC is missing here.

use prost::Message;
use snakepit_proto::v1::*;

use crate::{
    lobby::RoomKey,
    records::Replays,
    secret::{self, Hashed},
};

/// How an RPC is routed.
#[derive(Clone, Copy)]
pub enum Rule {
    /// Every node can answer by itself.
    Local,
    /// The stream is routed by the tokens in its messages, in `play` or `attend`.
    Stream,
    /// The call goes to the node that owns its target. The function reads the target from the
    /// encoded request. It returns `None` for an invalid request, which the local handler refuses.
    ToOwner(fn(&[u8]) -> Option<Target>),
    /// The call is put to every node, in `fan_out`.
    FanOut(FanOut),
}

#[derive(Clone, Copy)]
pub enum FanOut {
    ListRooms,
    GetProfile,
    QuickJoin,
}

/// Something that a request names, and that only one node holds.
pub enum Target {
    Room(RoomKey),
    /// The game that this player key has saved. Loading the save ends that game, if it still runs.
    SavedGame(Hashed),
    /// An open replay. Its id names the node that has opened it.
    Replay {
        node: i64,
    },
    /// The ladder, which runs on the node with the lowest id.
    Ladder,
}

/// Routes a request of the given type by the field that holds a token, or a replay's id.
macro_rules! by {
    ($request:ident.token) => {
        Rule::ToOwner(|bytes| Some(Target::token(&$request::decode(bytes).ok()?.token)))
    };
    ($request:ident.replay_id) => {
        Rule::ToOwner(|bytes| {
            let node = Replays::node_of(&$request::decode(bytes).ok()?.replay_id)?;
            Some(Target::Replay { node })
        })
    };
}

impl Rule {
    /// Returns the rule of the RPC at this URL path, or `None` if the protocol has no such RPC.
    pub fn at(path: &str) -> Option<Self> {
        Some(match path.strip_prefix("/snakepit.v1.")? {
            "GameService/ListModes" => Self::Local,
            "GameService/Start" => Self::Local,
            "GameService/Step" => by!(StepRequest.token),
            "GameService/Play" => Self::Stream,
            "GameService/Resume" => by!(ResumeRequest.token),
            "GameService/Finish" => by!(FinishRequest.token),
            "GameService/TopScores" => Self::Local,
            "GameService/GetDailyGame" => Self::Local,
            "GameService/CheckMap" => Self::Local,
            "GameService/ListAnnouncements" => Self::Local,

            "IdentityService/Identify" => Self::Local,

            "LadderService/WatchLadder" => Self::ToOwner(|_| Some(Target::Ladder)),

            "PlayerService/GetProfile" => Self::FanOut(FanOut::GetProfile),
            "PlayerService/GetHistory" => Self::Local,
            "PlayerService/Reclaim" => Self::ToOwner(reclaimed_game),

            "ReplayService/OpenReplay" => Self::Local,
            "ReplayService/ReadFrames" => by!(ReadFramesRequest.replay_id),
            "ReplayService/ExportReplay" => by!(ExportReplayRequest.replay_id),
            "ReplayService/ListMatches" => Self::Local,
            "ReplayService/GetBotRequest" => by!(GetBotRequestRequest.replay_id),

            "RoomService/ListRooms" => Self::FanOut(FanOut::ListRooms),
            "RoomService/CreateRoom" => Self::Local,
            "RoomService/QuickJoin" => Self::FanOut(FanOut::QuickJoin),
            "RoomService/JoinRoom" => Self::ToOwner(joined_room),
            "RoomService/Attend" => Self::Stream,
            "RoomService/StartMatch" => by!(StartMatchRequest.token),
            "RoomService/ChangeRoom" => by!(ChangeRoomRequest.token),
            "RoomService/RemoveMember" => by!(RemoveMemberRequest.token),
            "RoomService/PlaceBet" => by!(PlaceBetRequest.token),
            "RoomService/SetPaused" => by!(SetPausedRequest.token),
            "RoomService/FinishMatch" => by!(FinishMatchRequest.token),
            "RoomService/PlayAgain" => by!(PlayAgainRequest.token),
            "RoomService/LeaveRoom" => by!(LeaveRoomRequest.token),
            "RoomService/SaveGame" => by!(SaveGameRequest.token),
            "RoomService/LoadGame" => Self::ToOwner(loaded_game),

            _ => return None,
        })
    }
}

impl Target {
    /// Returns the target of a request that carries this token.
    pub fn token(token: &str) -> Self {
        Self::Room(RoomKey::Token(Hashed::of(token)))
    }
}

fn reclaimed_game(request: &[u8]) -> Option<Target> {
    Some(Target::Room(RoomKey::Match(ReclaimRequest::decode(request).ok()?.id as i64)))
}

fn joined_room(request: &[u8]) -> Option<Target> {
    let code = JoinRoomRequest::decode(request).ok()?.code;
    Some(Target::Room(RoomKey::Code(code.trim().to_ascii_uppercase())))
}

fn loaded_game(request: &[u8]) -> Option<Target> {
    let entrant = LoadGameRequest::decode(request).ok()?.entrant?;
    secret::required_key(&entrant.player_key).ok().map(Target::SavedGame)
}

#[cfg(test)]
mod tests {
    use prost_types::FileDescriptorSet;

    use super::*;

    #[test]
    fn every_rpc_has_a_rule_and_none_that_names_a_room_or_a_replay_is_local() {
        let files = FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file;
        let names_a_target = |input_type: &str| {
            let mut messages = files.iter().flat_map(|file| &file.message_type);
            let name = input_type.rsplit('.').next();
            let request = messages.find(|message| Some(message.name()) == name).unwrap();
            request.field.iter().any(|field| ["token", "code", "replay_id"].contains(&field.name()))
        };
        let services: Vec<_> = files.iter().flat_map(|file| &file.service).collect();
        assert!(!services.is_empty());
        for service in services {
            for method in &service.method {
                let path = format!("/snakepit.v1.{}/{}", service.name(), method.name());
                let rule = Rule::at(&path).unwrap_or_else(|| panic!("{path} has no rule"));
                let is_stream = method.client_streaming() || method.server_streaming();
                assert_eq!(matches!(rule, Rule::Stream), is_stream, "{path}");
                let is_local = matches!(rule, Rule::Local);
                assert!(!(is_local && names_a_target(method.input_type())), "{path} is not routed");
            }
        }
    }
}
