//! Joins the window's "Invite friends" to the server.

use std::{net::SocketAddr, pin::Pin};

use snakepit_client::OwnServer;
use snakepit_server::Inviter;

pub struct Invitations(pub Inviter);

impl OwnServer for Invitations {
    fn invite(
        &self,
        name: String,
    ) -> Pin<Box<dyn Future<Output = Result<SocketAddr, String>> + Send>> {
        let opened = self.0.open(name);
        Box::pin(async { opened.await.map_err(|error| format!("{error:#}")) })
    }

    fn stop_inviting(&self) {
        self.0.close();
    }

    fn has_page(&self) -> bool {
        self.0.has_page
    }
}

#[cfg(test)]
mod tests {
    use snakepit_server::Guests;

    use super::*;

    #[test]
    fn the_window_is_told_whether_the_page_is_embedded() {
        let (_guests, inviter) = Guests::new(None).unwrap();
        assert_eq!(Invitations(inviter).has_page(), cfg!(feature = "page"));
    }
}
