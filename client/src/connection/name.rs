//! Checks a player's name before it is sent.

use snakepit_proto::name::{self, MAX_CHARACTERS, NameFault};

use crate::text::Message;

/// Gives the server's refusal of a name that is too long or holds a control character. The server
/// also refuses a name with no visible character, which takes Unicode tables to tell.
pub fn check_name(name: &str) -> Result<(), Message> {
    name::check(name).map(drop).map_err(|fault| match fault {
        NameFault::HasControl { code } => message!("server-name_has_control", code),
        NameFault::TooLong => message!("server-name_too_long", limit = MAX_CHARACTERS),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connection::Failure;

    #[test]
    fn a_name_is_refused_as_the_server_would_refuse_it() {
        for name in ["", " Жанна\n", &"e\u{301}".repeat(24)] {
            assert_eq!(check_name(name), Ok(()));
        }
        let too_long = check_name(&"x".repeat(25)).unwrap_err();
        assert_eq!(too_long.to_string(), "Names can be up to 24 characters long.");
        let control = check_name("a\u{202E}b").unwrap_err();
        assert!(control.to_string().contains("U+202E"));
        assert!([too_long, control].map(Failure::Refused).iter().all(Failure::is_about_name));
    }

    #[test]
    fn only_a_refusal_of_the_name_is_about_the_name() {
        let refusal = |id| Failure::Refused(Message::from_server("No.", id, Default::default()));
        assert!(refusal("name_invisible").is_about_name());
        assert!(!refusal("bad_name_in_replay_file").is_about_name());
        assert!(!Failure::LOST.is_about_name());
    }
}
