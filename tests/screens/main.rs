//! The client's screens, worked by their accessible names, against a real server and database.

mod accounts;
mod bomber;
mod bridge;
mod clock;
mod courses;
mod daily;
mod distance;
mod editor;
mod fingers;
mod gamepads;
mod host;
mod hosting;
mod invitations;
mod ladder;
mod ladder_host;
mod league;
mod link;
mod menus;
#[cfg(target_os = "linux")]
mod network;
mod outages;
mod phone;
mod player;
mod programs;
mod real_server;
mod replays;
mod rooms;
mod running;
mod slips;
mod solo;
mod tables;
mod together;
mod touch;
mod two_windows;
mod versus;
mod wiretap;
