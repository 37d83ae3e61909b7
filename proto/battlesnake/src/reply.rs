//! Parses a bot's replies, and describes the ways in which a call can fail.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Customizations, Move};

const MAX_SHOUT: usize = 256;
const MAX_DETAIL: usize = 120;
const MAX_CUSTOMIZATION: usize = 64;

/// A valid answer to `/move`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub direction: Move,
    pub shout: String,
}

/// The reason why a call to a bot gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// Details for the bot's author, such as the HTTP status or the start of the reply.
    pub detail: String,
}

/// The category of a [`Fault`]. Replay files store a variant's position, so add new variants at the
/// end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Timeout,
    Connection,
    Redirect,
    Status,
    TooLong,
    BadJson,
    BadMove,
}

impl FaultKind {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Timeout => "The response timed out.",
            Self::Connection => "The connection failed.",
            Self::Redirect => "The response was a redirect. Redirects are not followed.",
            Self::Status => "The response status was not 200.",
            Self::TooLong => "The response was larger than 64 KiB.",
            Self::BadJson => "The response was not JSON in the expected format.",
            Self::BadMove => "The response contained no valid move.",
        }
    }
}

impl Fault {
    pub fn new(kind: FaultKind, detail: &str) -> Self {
        Self { kind, detail: printable(&start_of(detail, MAX_DETAIL)) }
    }

    fn quoting(kind: FaultKind, body: &[u8]) -> Self {
        // A byte-order mark is invisible, and would make the quoted reply look like valid JSON.
        let body = String::from_utf8_lossy(body).replace('\u{feff}', "<byte-order mark>");
        Self::new(kind, body.trim())
    }
}

impl From<FaultKind> for Fault {
    fn from(kind: FaultKind) -> Self {
        Self { kind, detail: String::new() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.detail.as_str() {
            "" => formatter.write_str(self.kind.sentence()),
            detail => write!(formatter, "{} ({detail})", self.kind.sentence()),
        }
    }
}

impl Reply {
    pub(crate) fn read(body: &[u8]) -> Result<Self, Fault> {
        let reply = object(body)?;
        let shout = match field(&reply, "shout") {
            Value::Null => String::new(),
            Value::String(shout) => start_of(shout, MAX_SHOUT),
            _ => return Err(Fault::quoting(FaultKind::BadJson, body)),
        };
        let named = field(&reply, "move").as_str();
        let direction = Move::ALL.into_iter().find(|known| Some(known.name()) == named);
        Ok(Self {
            direction: direction.ok_or_else(|| Fault::quoting(FaultKind::BadMove, body))?,
            shout,
        })
    }
}

pub(crate) fn customizations(body: &[u8]) -> Result<Customizations, Fault> {
    let info = object(body)?;
    let text = |key| start_of(field(&info, key).as_str().unwrap_or_default(), MAX_CUSTOMIZATION);
    Ok(Customizations { color: text("color"), head: text("head"), tail: text("tail") })
}

fn object(body: &[u8]) -> Result<Map<String, Value>, Fault> {
    // Invalid UTF-8 is tolerated, so that a shout cut off inside a character doesn't cost the bot
    // its move.
    serde_json::from_str(&String::from_utf8_lossy(body))
        .map_err(|_| Fault::quoting(FaultKind::BadJson, body))
}

/// Looks up a key without regard to case. Returns `Null` if the key is missing.
fn field<'a>(object: &'a Map<String, Value>, key: &str) -> &'a Value {
    let found = object.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key));
    found.map_or(&Value::Null, |(_, value)| value)
}

fn start_of(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}

/// Replaces the characters in a bot's text that could control a terminal, break the line or reverse
/// the text's direction.
pub fn printable(text: &str) -> String {
    let commands =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(commands, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_needs_a_move_and_may_hold_anything_else() {
        let long = format!(r#"{{"move":"left","shout":"{}"}}"#, "é".repeat(300));
        for (body, shout) in [
            (r#"{"move":"left"}"#, ""),
            (" {\"Move\":\"left\",\"shout\":null,\"x\":[1]}\n", ""),
            (r#"{"SHOUT":"hi","move":"left"}"#, "hi"),
            (&long, &"é".repeat(256)),
        ] {
            let expected = Reply { direction: Move::Left, shout: shout.into() };
            assert_eq!(Reply::read(body.as_bytes()), Ok(expected), "{body}");
        }
    }

    #[test]
    fn nonsense_is_told_apart() {
        for (body, kind) in [
            ("", FaultKind::BadJson),
            ("up", FaultKind::BadJson),
            (r#"["up"]"#, FaultKind::BadJson),
            (r#"{"move":"up"} x"#, FaultKind::BadJson),
            (r#"{"move":"up","shout":1}"#, FaultKind::BadJson),
            (&"[".repeat(60_000), FaultKind::BadJson),
            ("{}", FaultKind::BadMove),
            (r#"{"move":"UP"}"#, FaultKind::BadMove),
            (r#"{"move":0}"#, FaultKind::BadMove),
        ] {
            let fault = Reply::read(body.as_bytes()).unwrap_err();
            assert_eq!((fault.kind, fault.detail), (kind, start_of(body, MAX_DETAIL)));
        }
    }

    #[test]
    fn evidence_cannot_command_a_terminal() {
        assert_eq!(Reply::read("a\x1b[2J\n\u{202e}b".as_bytes()).unwrap_err().detail, "a [2J  b");
    }

    #[test]
    fn a_byte_order_mark_is_shown() {
        assert_eq!(Reply::read("\u{feff}{}".as_bytes()).unwrap_err().detail, "<byte-order mark>{}");
    }
}
