//! What sets the three strengths apart.

use crate::Strength;

pub struct Style {
    /// For how many ticks a rival's bomb goes unnoticed.
    pub reaction: u32,
    /// It knows that one bomb sets off another.
    pub sees_chains: bool,
    /// It reckons with the bombs that rivals could drop in its way, keeps out of dead ends, and
    /// knows where the next walls will fall.
    pub is_wary: bool,
    /// The ticks that it wants to have to spare in getting away from its own bomb.
    pub slack: u32,
    /// It looks for bombs that leave a rival no way out.
    pub is_cunning: bool,
    /// How many steps it goes for a power-up.
    pub greed: u32,
    /// What it is worth to be a step nearer to a rival, where a step of walking costs 10.
    pub hunger: i32,
    /// In how many of 100 chances it bombs a rival who stands in line.
    pub aggression: u32,
    /// The most ticks that it lets pass between two bombs.
    pub dawdling: u32,
    /// It makes for the middle when the walls fall, rather than fight on beside them.
    pub seeks_the_middle: bool,
}

impl Style {
    pub fn of(strength: Strength) -> &'static Self {
        match strength {
            Strength::Easy => &Self {
                reaction: 60,
                sees_chains: false,
                is_wary: false,
                slack: 24,
                is_cunning: false,
                greed: 2,
                hunger: 11,
                aggression: 30,
                dawdling: 90,
                seeks_the_middle: false,
            },
            Strength::Medium => &Self {
                reaction: 42,
                sees_chains: true,
                is_wary: false,
                slack: 10,
                is_cunning: true,
                greed: 6,
                hunger: 12,
                aggression: 50,
                dawdling: 20,
                seeks_the_middle: true,
            },
            Strength::Hard => &Self {
                reaction: 18,
                sees_chains: true,
                is_wary: true,
                slack: 0,
                is_cunning: true,
                greed: 14,
                hunger: 20,
                aggression: 80,
                dawdling: 0,
                seeks_the_middle: false,
            },
        }
    }
}
