//! Why a call gave no result: a kind to branch on, and a sentence for the player.

use tonic::Code;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The server can't be reached, or is out of order. Another try may work.
    #[error(transparent)]
    Unavailable(#[from] Outage),
    /// A limit is reached. A later try may work.
    #[error("{0}")]
    Busy(String),
    #[error("{0}")]
    NeedsPassword(String),
    #[error("{0}")]
    NotFound(String),
    #[error("The server is an older release, which does not offer this.")]
    Unsupported,
    /// The request was turned down, and would be again.
    #[error("{0}")]
    Refused(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    #[error("The server does not answer.")]
    Silent,
    #[error("The connection to the server was lost.")]
    Lost,
    #[error("The server sent an incomplete answer.")]
    Incomplete,
    #[error("No server is running there.")]
    NotRunning,
    #[error("No computer of that name was found.")]
    UnknownHost,
    #[error("Looking up its name takes too long.")]
    SlowLookup,
    #[error("It can't be reached: {0}.")]
    Unreachable(String),
    #[error("That is not a Snakepit server.")]
    NotSnakepit,
    #[error("Its proxy answers, but the game server behind it does not.")]
    BehindProxy,
    #[error("A web server or proxy answers in its place, with HTTP status {0}.")]
    Http(u16),
    #[error("It speaks another protocol. A server with TLS needs an https:// address.")]
    OtherProtocol,
    #[error("This server uses TLS, so its address must start with https://.")]
    NeedsTls,
    #[error(transparent)]
    Tls(#[from] TlsFault),
    /// The server's own words.
    #[error("{0}")]
    OutOfOrder(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TlsFault {
    #[error("Its certificate is not trusted. A private CA needs --ca FILE.")]
    UnknownIssuer,
    #[error("Its certificate is for another name or address.")]
    WrongName,
    #[error("Its certificate has expired, or this computer's clock is wrong.")]
    Expired,
    #[error("Its certificate is not valid yet, or this computer's clock is wrong.")]
    NotValidYet,
    #[error("Its certificate is X.509 version 1. It needs version 3, with a subjectAltName.")]
    OldVersion,
    #[error(
        "Its certificate is marked as a CA's (CA:TRUE), so it can't be a server's, even with --ca. \
         It needs one made with basicConstraints=CA:FALSE."
    )]
    AuthorityAsServer,
    #[error("Its key or signature is of a kind that isn't supported, such as P-521 or SHA-1.")]
    UnsupportedAlgorithm,
    #[error("This server does not use TLS, so its address must not start with https://.")]
    NotSpoken,
    #[error("No secure connection could be made ({0}).")]
    Other(String),
}

impl Failure {
    pub const SILENT: Self = Self::Unavailable(Outage::Silent);
    pub const LOST: Self = Self::Unavailable(Outage::Lost);
    pub const INCOMPLETE: Self = Self::Unavailable(Outage::Incomplete);

    /// The server says that it can't go on.
    pub fn out_of_order(reason: &str) -> Self {
        Outage::OutOfOrder(sentence(reason)).into()
    }

    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Unavailable(_))
    }

    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Busy(_))
    }

    /// Reads an answer that is not gRPC's, and so comes from something in front of the server.
    pub(super) fn from_http(status: u16) -> Self {
        match status {
            404 | 405 => Outage::NotSnakepit.into(),
            413 => Self::Refused("This is larger than the server's proxy allows.".into()),
            429 => Self::Busy("The server's proxy has had too many requests from here.".into()),
            502..=504 => Outage::BehindProxy.into(),
            _ => Outage::Http(status).into(),
        }
    }

    /// Reads an answer of the server, from a failed call or a refusal on a stream.
    pub(super) fn from_code(code: Code, message: &str) -> Self {
        match code {
            Code::Unimplemented => Self::Unsupported,
            Code::Cancelled | Code::Unknown => Self::LOST,
            Code::Unavailable | Code::Internal | Code::DeadlineExceeded => {
                Self::out_of_order(message)
            }
            Code::ResourceExhausted => Self::Busy(sentence(message)),
            Code::Unauthenticated => Self::NeedsPassword(sentence(message)),
            Code::NotFound => Self::NotFound(sentence(message)),
            _ => Self::Refused(sentence(message)),
        }
    }
}

/// Gives a message a capital and a full stop, if it lacks them.
fn sentence(message: &str) -> String {
    let mut letters = message.trim().chars();
    let Some(first) = letters.next() else { return "The server gave no reason.".into() };
    let mut text: String = first.to_uppercase().chain(letters).collect();
    if !text.ends_with(['.', '!', '?']) {
        text.push('.');
    }
    text
}
