//! The settings, the accounts and the people at this screen.

pub mod settings;
