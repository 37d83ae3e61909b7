//! Says how each unary call is routed. A test fails if a call is missing here.

use prost::Message;
use snakepit_proto::v1::{JoinRoomRequest, LoadGameRequest, ReclaimRequest};

use crate::{
    secret::{self, Hashed},
    store::{LADDER_ROOM_CODE, RoomKey},
};

/// The path of a call that succeeds if the called node can reach the database. Only nodes may call it.
pub const PROBE: &str = "/snakepit.Node/Probe";

/// How a call is routed.
#[derive(Clone, Copy)]
pub enum Rule {
    /// The call goes to the node that owns its target. The function reads the target from the
    /// encoded request. It returns `None` for an invalid request, which the local handler refuses.
    ToOwner(fn(&[u8]) -> Option<Target>),
    // These three calls need answers from every node. The `fan_out` module handles them.
    ListRooms,
    GetProfile,
    QuickJoin,
    /// The call at the path `PROBE`.
    Probe,
}

/// Something that a request names, and that only one node holds.
pub enum Target {
    Room(RoomKey),
    /// The game that this player key has saved. Loading the save ends that game, if it still runs.
    SavedGame(Hashed),
    /// An open replay or an unrecorded game. The database knows neither, so the replay's id or the
    /// game's token names this node.
    Node(i64),
    /// The ladder, which runs on the node with the lowest id.
    Ladder,
}

impl Rule {
    /// Returns the rule of the call at this URL path, or `None` if the call goes straight to the
    /// local handler. `Play` and `Attend` have no rule: the `play` and `attend` modules route them
    /// later, by the tokens in their messages.
    pub fn at(path: &str, caller_is_node: bool) -> Option<Self> {
        Some(match path.strip_prefix("/snakepit.")?.split_once('/')? {
            ("Node", "Probe") if caller_is_node => Self::Probe,
            ("v1.GameService", "Step" | "Resume" | "Finish") => Self::ToOwner(room_of_token),
            ("v1.LadderService", "WatchLadder") => Self::ToOwner(|_| Some(Target::Ladder)),
            ("v1.PlayerService", "GetProfile") => Self::GetProfile,
            ("v1.PlayerService", "Reclaim") => Self::ToOwner(reclaimed_game),
            (
                "v1.ReplayService",
                "ReadFrames" | "ExportReplay" | "GetBotRequest" | "ReviewLoss",
            ) => Self::ToOwner(open_replay),
            ("v1.RoomService", "ListRooms") => Self::ListRooms,
            ("v1.RoomService", "QuickJoin") => Self::QuickJoin,
            ("v1.RoomService", "JoinRoom") => Self::ToOwner(joined_room),
            ("v1.RoomService", "LoadGame") => Self::ToOwner(loaded_game),
            (
                "v1.RoomService",
                "StartMatch" | "ChangeRoom" | "RemoveMember" | "PlaceBet" | "SetPaused"
                | "FinishMatch" | "PlayAgain" | "LeaveRoom" | "SaveGame" | "SetReady" | "React",
            ) => Self::ToOwner(room_of_token),
            _ => return None,
        })
    }
}

impl Target {
    /// Returns the target of a request that carries this token.
    pub fn token(token: &str) -> Self {
        match secret::process_in(token) {
            Some(node) => Self::Node(node),
            None => Self::Room(RoomKey::Token(Hashed::of(token))),
        }
    }
}

/// Field 1 of a request. Every request that has a token or a replay id has it in this field, so
/// routing need not decode the rest.
#[derive(Message)]
struct FirstField {
    #[prost(string, tag = "1")]
    text: String,
}

fn room_of_token(request: &[u8]) -> Option<Target> {
    Some(Target::token(&FirstField::decode(request).ok()?.text))
}

fn open_replay(request: &[u8]) -> Option<Target> {
    Some(Target::Node(secret::process_in(&FirstField::decode(request).ok()?.text)?))
}

fn reclaimed_game(request: &[u8]) -> Option<Target> {
    Some(Target::Room(RoomKey::Match(ReclaimRequest::decode(request).ok()?.id as i64)))
}

fn joined_room(request: &[u8]) -> Option<Target> {
    let code = JoinRoomRequest::decode(request).ok()?.code.trim().to_ascii_uppercase();
    Some(if code == LADDER_ROOM_CODE { Target::Ladder } else { Target::Room(RoomKey::Code(code)) })
}

fn loaded_game(request: &[u8]) -> Option<Target> {
    let entrant = LoadGameRequest::decode(request).ok()?.entrant?;
    secret::required_key(&entrant.player_key).ok().map(Target::SavedGame)
}

#[cfg(test)]
mod tests {
    use prost_types::FileDescriptorSet;
    use snakepit_proto::v1::FILE_DESCRIPTOR_SET;

    use super::*;

    /// The calls that every node can answer by itself.
    const LOCAL: [&str; 19] = [
        "ListModes",
        "Start",
        "TopScores",
        "GetDailyGame",
        "CheckMap",
        "ShareMap",
        "GetSharedMap",
        "ListSharedMaps",
        "GetProgress",
        "ListAnnouncements",
        "Identify",
        "GetHistory",
        "CreateTransfer",
        "RedeemTransfer",
        "RememberPlayer",
        "RecallPlayer",
        "OpenReplay",
        "ListMatches",
        "CreateRoom",
    ];

    #[test]
    fn every_call_has_a_rule_unless_it_is_local_and_names_no_room_or_replay() {
        let files = FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file;
        let target_field = |input_type: &str| {
            let mut messages = files.iter().flat_map(|file| &file.message_type);
            let name = input_type.rsplit('.').next();
            let request = messages.find(|message| Some(message.name()) == name).unwrap();
            let mut fields = request.field.iter();
            fields.find(|field| ["token", "code", "replay_id"].contains(&field.name()))
        };
        let services: Vec<_> = files.iter().flat_map(|file| &file.service).collect();
        assert!(!services.is_empty());
        for service in services {
            for method in &service.method {
                let path = format!("/snakepit.v1.{}/{}", service.name(), method.name());
                let is_stream = method.client_streaming() || method.server_streaming();
                let is_local = LOCAL.contains(&method.name());
                assert_eq!(Rule::at(&path, false).is_none(), is_stream || is_local, "{path}");
                if let Some(field) = target_field(method.input_type()) {
                    assert!(!is_local, "{path} is not routed");
                    assert_eq!(field.number(), 1, "{path}");
                }
            }
        }
    }

    #[test]
    fn only_a_node_may_probe() {
        assert!(matches!(Rule::at(PROBE, true), Some(Rule::Probe)));
        assert!(Rule::at(PROBE, false).is_none());
    }
}
