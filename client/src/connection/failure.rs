//! Why a call gave no result: a kind to branch on, and a message that is translated when shown.

use fluent_bundle::FluentValue;
use tonic::Code;

use crate::text::{Message, Value};

/// The messages with which a server refuses a player's name.
const NAME_REFUSALS: [&str; 4] = [
    "server-name_too_long",
    "server-name_has_control",
    "server-name_invisible",
    "server-not_an_entrant",
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The server can't be reached, or is out of order. Another try may work.
    #[error(transparent)]
    Unavailable(#[from] Outage),
    /// A limit is reached. A later try may work.
    #[error("{}", sentence(.0))]
    Busy(Message),
    #[error("{}", sentence(.0))]
    NeedsPassword(Message),
    #[error("{}", sentence(.0))]
    NotFound(Message),
    /// The request was turned down, and would be again.
    #[error("{}", sentence(.0))]
    Refused(Message),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    #[error("{}", tr!("failure-silent"))]
    Silent,
    #[error("{}", tr!("failure-lost"))]
    Lost,
    /// The connection had closed before the call, so nothing was sent.
    #[error("{}", tr!("failure-lost"))]
    Closed,
    #[error("{}", tr!("failure-other-server"))]
    OtherServer,
    #[error("{}", tr!("failure-unproven"))]
    Unproven,
    #[error("{}", tr!("failure-too-old"))]
    TooOld,
    #[error("{}", tr!("failure-incomplete"))]
    Incomplete,
    #[error("{}", tr!("failure-not-running"))]
    NotRunning,
    #[error("{}", tr!("failure-unknown-host"))]
    UnknownHost,
    #[error("{}", tr!("failure-slow-lookup"))]
    SlowLookup,
    #[error("{}", tr!("failure-unreachable", cause = .0))]
    Unreachable(String),
    #[error("{}", tr!("failure-not-snakepit"))]
    NotSnakepit,
    #[error("{}", tr!("failure-behind-proxy"))]
    BehindProxy,
    #[error("{}", tr!("failure-http", status = .0))]
    Http(u16),
    #[error("{}", tr!("failure-other-protocol"))]
    OtherProtocol,
    #[error("{}", tr!("tls-needed"))]
    NeedsTls,
    #[error(transparent)]
    Tls(#[from] TlsFault),
    /// The server's own words.
    #[error("{}", sentence(.0))]
    OutOfOrder(Message),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TlsFault {
    #[error("{}", tr!("tls-untrusted"))]
    UnknownIssuer,
    #[error("{}", tr!("tls-wrong-name"))]
    WrongName,
    #[error("{}", tr!("tls-expired"))]
    Expired,
    #[error("{}", tr!("tls-not-valid-yet"))]
    NotValidYet,
    #[error("{}", tr!("tls-old-version"))]
    OldVersion,
    #[error("{}", tr!("tls-authority"))]
    AuthorityAsServer,
    #[error("{}", tr!("tls-algorithm"))]
    UnsupportedAlgorithm,
    #[error("{}", tr!("tls-not-spoken"))]
    NotSpoken,
    #[error("{}", tr!("tls-other", cause = .0))]
    Other(String),
}

impl Failure {
    pub const SILENT: Self = Self::Unavailable(Outage::Silent);
    pub const LOST: Self = Self::Unavailable(Outage::Lost);
    pub const INCOMPLETE: Self = Self::Unavailable(Outage::Incomplete);
    pub const OTHER_SERVER: Self = Self::Unavailable(Outage::OtherServer);
    pub const NOT_SNAKEPIT: Self = Self::Unavailable(Outage::NotSnakepit);
    pub(super) const CLOSED: Self = Self::Unavailable(Outage::Closed);

    /// The server says that it can't go on.
    pub fn out_of_order(reason: impl Into<Message>) -> Self {
        Outage::OutOfOrder(reason.into()).into()
    }

    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Unavailable(_))
    }

    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Busy(_))
    }

    /// Whether the server refused the player's name, so that another name may work.
    pub fn is_about_name(&self) -> bool {
        matches!(self, Self::Refused(message) if NAME_REFUSALS.contains(&message.id()))
    }

    /// Reads an answer that is not gRPC's, and so comes from something in front of the server.
    pub(super) fn from_http(status: u16) -> Self {
        match status {
            404 | 405 => Self::NOT_SNAKEPIT,
            413 => Self::Refused(message!("failure-proxy-size")),
            429 => Self::Busy(message!("failure-proxy-rate")),
            502..=504 => Outage::BehindProxy.into(),
            _ => Outage::Http(status).into(),
        }
    }

    /// Reads an answer of the server, from a failed call or a refusal on a stream.
    pub(super) fn from_code(code: Code, message: Message) -> Self {
        match code {
            Code::Unimplemented => Self::NOT_SNAKEPIT,
            Code::Cancelled | Code::Unknown => Self::LOST,
            Code::Unavailable | Code::Internal | Code::DeadlineExceeded => {
                Self::out_of_order(message)
            }
            Code::ResourceExhausted => Self::Busy(message),
            Code::Unauthenticated => Self::NeedsPassword(message),
            Code::NotFound => Self::NotFound(message),
            _ => Self::Refused(message),
        }
    }
}

impl Value for Failure {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.to_string().into()
    }
}

/// Gives a message a capital and a full stop, if it lacks them.
fn sentence(message: &Message) -> String {
    let message = message.to_string();
    let mut letters = message.trim().chars();
    let Some(first) = letters.next() else { return tr!("failure-no-reason").into() };
    let mut text: String = first.to_uppercase().chain(letters).collect();
    if !text.ends_with(['.', '!', '?']) {
        text.push('.');
    }
    text
}
