//! The client's screens, worked by their accessible names, against a real server and database.

mod bomber;
mod host;
mod menus;
mod outages;
mod player;
mod programs;
mod replays;
mod rooms;
mod running;
mod solo;
