//! Turns operating system signals into requests to stop or to reload. These functions must be
//! called inside a Tokio runtime.

use std::io::{self, IsTerminal};

use futures_util::{
    StreamExt,
    stream::{BoxStream, select_all},
};

type Signals = BoxStream<'static, ()>;

/// Starts catching Ctrl-C, SIGTERM and SIGHUP. Returns a future that completes when the first of
/// them arrives. Must be called inside a Tokio runtime.
///
/// # Errors
/// Fails if the signal handlers can't be installed.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(first(select_all([requests_to_stop()?, hang_ups()?]).boxed()))
}

/// Returns a future that completes when the server should stop, and a stream of requests to reload.
///
/// In a terminal, SIGHUP means that the terminal has closed, so it stops the server and there is no
/// stream. Without a terminal, as in a service, SIGHUP has its usual meaning of "reload".
pub fn of_a_server() -> io::Result<(impl Future<Output = ()>, Option<Signals>)> {
    let stops = requests_to_stop()?;
    let hang_ups = hang_ups()?;
    Ok(if io::stderr().is_terminal() || cfg!(windows) {
        (first(select_all([stops, hang_ups]).boxed()), None)
    } else {
        (first(stops), Some(hang_ups))
    })
}

async fn first(mut signals: Signals) {
    signals.next().await;
}

macro_rules! stream_of {
    ($listener:expr) => {{
        let mut listener = $listener?;
        futures_util::stream::poll_fn(move |context| listener.poll_recv(context)).boxed()
    }};
}

#[cfg(unix)]
fn requests_to_stop() -> io::Result<Signals> {
    use tokio::signal::unix::{SignalKind, signal};
    let both =
        [stream_of!(signal(SignalKind::interrupt())), stream_of!(signal(SignalKind::terminate()))];
    Ok(select_all(both).boxed())
}

#[cfg(unix)]
fn hang_ups() -> io::Result<Signals> {
    Ok(stream_of!(tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())))
}

#[cfg(windows)]
fn requests_to_stop() -> io::Result<Signals> {
    Ok(stream_of!(tokio::signal::windows::ctrl_c()))
}

#[cfg(windows)]
fn hang_ups() -> io::Result<Signals> {
    Ok(stream_of!(tokio::signal::windows::ctrl_close()))
}
