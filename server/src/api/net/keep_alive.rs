//! TCP keepalive, which detects clients that have vanished.

use std::{io, time::Duration};

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

/// Makes the operating system drop the connection within twice `period` after the client vanishes.
///
/// TCP probes are answered by the client's operating system, even while the client program is busy.
/// HTTP/2 pings need an answer from the program, so they would disconnect a bot that blocks while
/// it thinks.
pub(super) fn keep_alive(socket: &TcpStream, period: Duration) -> io::Result<()> {
    // The operating system accepts only whole seconds, up to about nine hours.
    let period = period.clamp(Duration::from_secs(1), Duration::from_secs(32_767));
    let socket = SockRef::from(socket);
    let probes = TcpKeepalive::new().with_time(period);
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "windows"))]
    let probes = probes.with_interval((period / 5).max(Duration::from_secs(1))).with_retries(5);
    // TCP sends no keepalive probes while sent data is unacknowledged. That is the usual state of a
    // client that vanishes from a room, so unacknowledged data needs its own timeout.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(2 * period))?;
    socket.set_tcp_keepalive(&probes)
}
