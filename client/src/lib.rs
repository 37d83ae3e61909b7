pub mod sound;
pub mod view;
