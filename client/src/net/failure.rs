//! Why a call gave no result, in words for the player.

use std::{error::Error, io, iter};

use tonic::{Code, Status};

/// A call that gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The server can't be reached, or is out of order. Another try may work.
    #[error("{0}")]
    Unavailable(String),
    /// The request was turned down, and would be again.
    #[error("{1}")]
    Refused(Code, String),
}

impl Failure {
    pub fn silence() -> Self {
        Self::Unavailable("The server does not answer.".into())
    }

    pub fn hung_up() -> Self {
        Self::Unavailable("The connection to the server was lost.".into())
    }

    pub fn incomplete() -> Self {
        Self::Unavailable("The server sent an incomplete answer.".into())
    }

    pub fn code(&self) -> Code {
        match self {
            Self::Unavailable(_) => Code::Unavailable,
            Self::Refused(code, _) => *code,
        }
    }

    pub fn from_transport(error: &(dyn Error + 'static)) -> Self {
        let causes = || iter::successors(Some(error), |&error| error.source());
        let root = causes().last().unwrap_or(error);
        let kind = causes().find_map(|cause| cause.downcast_ref()).map(io::Error::kind);
        let mentions = |word| causes().any(|cause| cause.to_string().contains(word));
        Self::Unavailable(match kind {
            Some(io::ErrorKind::ConnectionRefused) => "No server is running there.".into(),
            _ if mentions("dns error") => "No computer of that name was found.".into(),
            _ if mentions("certificate") => {
                format!("Its certificate is not trusted ({root}). A private CA needs --ca FILE.")
            }
            Some(io::ErrorKind::InvalidData) => {
                format!("No secure connection could be made ({root}).")
            }
            _ if mentions("connect error") => format!("It can't be reached: {root}."),
            _ if mentions("frame with invalid size") => {
                "It speaks another protocol. A server with TLS needs an https:// address.".into()
            }
            _ => return Self::hung_up(),
        })
    }
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        if let Some(source) = status.source() {
            return Self::from_transport(source);
        }
        let message = sentence(status.message());
        match status.code() {
            Code::Unimplemented => Self::Unavailable("That is not a Snakepit server.".into()),
            Code::Cancelled | Code::Unknown => Self::hung_up(),
            Code::Unavailable | Code::Internal | Code::DeadlineExceeded => {
                Self::Unavailable(message)
            }
            code => Self::Refused(code, message),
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
