//! The client's screens, worked by their accessible names, against a real server and database.

mod bomber;
mod clock;
mod distance;
mod host;
mod link;
mod menus;
mod outages;
mod player;
mod programs;
mod real_server;
mod replays;
mod rooms;
mod running;
mod slips;
mod solo;
