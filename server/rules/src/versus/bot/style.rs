//! The settings that distinguish the three strengths of Versus bot.

use crate::Strength;

pub struct Style {
    /// How many ticks the bot takes to react to a rival's bomb.
    pub reaction: u32,
    /// Whether the bot knows that one bomb sets off another.
    pub sees_chains: bool,
    /// Whether the bot allows for bombs that rivals could drop, avoids dead ends, and predicts
    /// where the next walls will fall.
    pub is_wary: bool,
    /// Safety margin: how many spare ticks the bot needs when it escapes from its own bomb.
    pub escape_margin: u32,
    /// Whether the bot looks for chances to drop a bomb that leaves a rival no escape route.
    pub sets_traps: bool,
    /// The most steps that the bot will walk for a power-up.
    pub power_up_range: u32,
    /// The score for being one step nearer to a rival. For comparison, walking one step costs 10.
    pub chase_weight: i32,
    /// The chance, in percent, that the bot drops a bomb when a rival is in the line of fire.
    pub aggression: u32,
    /// The upper limit of the random pause between two bombs, in ticks.
    pub max_bomb_pause: u32,
    /// Whether the bot moves to the middle when the walls fall, instead of fighting on next to
    /// them.
    pub seeks_the_middle: bool,
}

impl Style {
    pub fn of(strength: Strength) -> &'static Self {
        match strength {
            Strength::Easy => &Self {
                reaction: 60,
                sees_chains: false,
                is_wary: false,
                escape_margin: 24,
                sets_traps: false,
                power_up_range: 2,
                chase_weight: 11,
                aggression: 30,
                max_bomb_pause: 90,
                seeks_the_middle: false,
            },
            Strength::Medium => &Self {
                reaction: 42,
                sees_chains: true,
                is_wary: false,
                escape_margin: 10,
                sets_traps: true,
                power_up_range: 6,
                chase_weight: 12,
                aggression: 50,
                max_bomb_pause: 20,
                seeks_the_middle: true,
            },
            Strength::Hard | Strength::Expert => &Self {
                reaction: 18,
                sees_chains: true,
                is_wary: true,
                escape_margin: 0,
                sets_traps: true,
                power_up_range: 14,
                chase_weight: 20,
                aggression: 80,
                max_bomb_pause: 0,
                seeks_the_middle: false,
            },
        }
    }
}
