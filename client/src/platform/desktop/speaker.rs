//! Plays sounds on a thread of its own, since opening a device can take seconds.

use std::{
    sync::mpsc::{self, SyncSender},
    thread,
};

// `Cargo.toml` has the same list of targets.
cfg_select! {
    any(
        target_os = "macos",
        all(target_arch = "x86_64", windows),
        all(target_arch = "aarch64", target_env = "msvc"),
        all(
            target_os = "linux",
            target_env = "gnu",
            any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "x86")
        ),
        all(
            target_arch = "x86_64",
            any(target_os = "freebsd", target_os = "netbsd", target_os = "openbsd")
        )
    ) => {
        #[path = "sound_device.rs"]
        mod device;
    }
    _ => {
        mod device {
            pub fn play(_: impl Iterator<Item = Vec<f32>>) -> Result<(), &'static str> {
                Err("this build has no sound")
            }
        }
    }
}

/// How many sounds may wait for the device. More are dropped rather than played late.
const QUEUE: usize = 4;

/// A handle to the sound thread. Dropping it closes the device.
pub struct Speaker {
    queue: SyncSender<Vec<f32>>,
}

impl Speaker {
    pub fn open() -> Self {
        let (queue, sounds) = mpsc::sync_channel(QUEUE);
        let serve = move || {
            if let Err(error) = device::play(sounds.iter()) {
                tracing::info!(%error, "The game is silent");
            }
        };
        // With no thread or no device the queue closes, and the game goes on in silence.
        thread::Builder::new().name("sound".into()).spawn(serve).ok();
        Self { queue }
    }

    pub fn play(&self, samples: Vec<f32>) {
        self.queue.try_send(samples).ok();
    }
}
