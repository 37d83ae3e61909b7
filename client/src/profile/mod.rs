//! The settings, the accounts and the people at this screen.

pub mod settings;
mod store;

pub use store::SettingsStore;
#[cfg(target_arch = "wasm32")]
pub use store::stored_language;
