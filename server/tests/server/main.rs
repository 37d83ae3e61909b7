//! The real server program, driven from outside through sockets, files and signals.
#![cfg(unix)]

mod harness;

mod access;
mod arbitrary;
mod bets;
mod bomber;
mod browsers;
mod checkpoints;
mod commands;
mod contests;
mod courses;
mod crashes;
mod daily;
mod distance;
mod examples;
mod fixture;
mod frame_changes;
#[cfg(target_os = "linux")]
mod hosts;
mod http_bots;
mod identity;
mod ladder;
mod ladder_entries;
mod league;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod lockstep;
mod map_folders;
mod matches;
#[cfg(target_os = "linux")]
mod moderation;
#[cfg(target_os = "linux")]
mod node_faults;
mod nodes;
mod observing;
mod pace;
mod party;
mod postgres;
#[cfg(target_os = "linux")]
mod previews;
mod progress;
mod proxies;
mod quick_join;
mod replays;
mod restarts;
mod restoring;
#[cfg(target_os = "linux")]
mod retention;
mod reviewing;
mod rooms;
#[cfg(target_os = "linux")]
mod scarcity;
mod scores;
#[cfg(target_os = "linux")]
mod shared_maps;
mod shares;
mod signals;
mod spool;
mod startup;
mod storage;
mod tournament_loop;
mod tournament_statistics;
mod tournament_visitors;
mod tournaments;
mod transfers;
mod turns;
#[cfg(target_os = "linux")]
mod unrecorded;
mod websocket;
