//! The values of a mode that has maps.

use prost::Message;
pub use snakepit_proto::v1::{
    CheckMapResponse as MapCheck, GetSharedMapResponse as SharedMapPage, MapDrawing, MapFault,
    MapSign, Mission, SharedMap, StageRecord,
};

/// The option that names the set of maps.
pub const COURSE: &str = "course";
/// The option that holds the number of the one stage to play.
pub const PRACTICE: &str = "practice";
/// The option that holds the text of the one map to play.
pub const MAP: &str = "map";
/// The option that holds the id of a shared map.
pub const SHARED_MAP: &str = "shared_map";

/// The editor's unsaved work, as it is stored.
#[derive(Clone, PartialEq, Message)]
pub struct MapDraft {
    #[prost(message, optional, tag = "1")]
    pub drawing: Option<MapDrawing>,
    /// The subfolder to offer for saving it.
    #[prost(string, tag = "2")]
    pub course: String,
    /// The name to offer for saving it.
    #[prost(string, tag = "3")]
    pub name: String,
}

impl MapDraft {
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode_to_vec()
    }

    /// Damaged bytes give no drawing.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::decode(bytes).unwrap_or_default()
    }
}
