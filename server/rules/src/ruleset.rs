//! The Battlesnake rules and settings of a League match. A bot needs them to evaluate a scene.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruleset {
    pub variant: Variant,
    pub food_spawn_chance: u32,
    pub minimum_food: u32,
    pub hazard_damage: u32,
    pub shrink_every: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Standard,
    Solo,
    Wrapped,
    Constrictor,
    Royale,
}

impl Variant {
    pub const ALL: [Self; 5] =
        [Self::Standard, Self::Solo, Self::Wrapped, Self::Constrictor, Self::Royale];

    /// Returns the variant's name in the `rules` option and in Battlesnake's API.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Solo => "solo",
            Self::Wrapped => "wrapped",
            Self::Constrictor => "constrictor",
            Self::Royale => "royale",
        }
    }
}
