//! TCP keepalive, which detects clients that have vanished.

use std::{io, time::Duration};

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

/// Makes the operating system drop the connection within twice `period` after the client vanishes.
///
/// The client's operating system answers TCP probes. HTTP/2 pings would instead drop a client
/// program that blocks while it thinks.
pub(super) fn keep_alive(socket: &TcpStream, period: Duration) -> io::Result<()> {
    // The operating system accepts only whole seconds, up to about nine hours.
    let period = period.clamp(Duration::from_secs(1), Duration::from_secs(32_767));
    let socket = SockRef::from(socket);
    let probes = TcpKeepalive::new().with_time(period);
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "windows"))]
    let probes = probes.with_interval((period / 5).max(Duration::from_secs(1))).with_retries(5);
    // No probe is sent while data is unacknowledged, which is usual in a room, so that case needs
    // its own timeout.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(2 * period))?;
    socket.set_tcp_keepalive(&probes)
}
