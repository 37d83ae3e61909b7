//! Turns operating system signals into requests to stop or to reload. These functions must be
//! called inside a Tokio runtime.

use std::io::{self, IsTerminal};

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};

type Signals = BoxStream<'static, ()>;

/// Starts catching Ctrl-C, SIGTERM and SIGHUP. Returns a future that completes when the first of
/// them arrives. Must be called inside a Tokio runtime.
///
/// # Errors
/// Fails if the signal handlers can't be installed.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (stops, hang_ups) = catch()?;
    Ok(first(stream::select(stops, hang_ups).boxed()))
}

/// Returns a future that completes when the server should stop, and a stream of requests to reload.
///
/// In a terminal, SIGHUP means that the terminal has closed, so it stops the server and there is no
/// stream. Without a terminal, as in a service, SIGHUP has its usual meaning of "reload".
pub fn of_a_server() -> io::Result<(impl Future<Output = ()>, Option<Signals>)> {
    let (stops, hang_ups) = catch()?;
    Ok(if io::stderr().is_terminal() || cfg!(windows) {
        (first(stream::select(stops, hang_ups).boxed()), None)
    } else {
        (first(stops), Some(hang_ups))
    })
}

async fn first(mut signals: Signals) {
    signals.next().await;
}

/// Returns a stream of requests to stop, and a stream of hang-ups.
#[cfg(unix)]
fn catch() -> io::Result<(Signals, Signals)> {
    use tokio::signal::unix::{SignalKind, signal};
    let listen = |kind| {
        signal(kind).map(|mut signal| stream::poll_fn(move |context| signal.poll_recv(context)))
    };
    let stops = stream::select(listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?);
    Ok((stops.boxed(), listen(SignalKind::hangup())?.boxed()))
}

/// Returns a stream of requests to stop, and a stream that yields when the console closes.
#[cfg(windows)]
fn catch() -> io::Result<(Signals, Signals)> {
    let mut ctrl_c = tokio::signal::windows::ctrl_c()?;
    let mut close = tokio::signal::windows::ctrl_close()?;
    let stops = stream::poll_fn(move |context| ctrl_c.poll_recv(context));
    Ok((stops.boxed(), stream::poll_fn(move |context| close.poll_recv(context)).boxed()))
}
