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
    WrappedConstrictor,
}

impl Variant {
    pub const ALL: [Self; 6] = [
        Self::Standard,
        Self::Solo,
        Self::Wrapped,
        Self::Constrictor,
        Self::Royale,
        Self::WrappedConstrictor,
    ];

    /// Returns the variant's name in the `rules` option and in Battlesnake's API.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Solo => "solo",
            Self::Wrapped => "wrapped",
            Self::Constrictor => "constrictor",
            Self::Royale => "royale",
            Self::WrappedConstrictor => "wrapped_constrictor",
        }
    }

    /// Returns whether each edge leads to the opposite one.
    pub fn wraps(self) -> bool {
        matches!(self, Self::Wrapped | Self::WrappedConstrictor)
    }

    /// Returns whether every snake grows on every turn.
    pub fn constricts(self) -> bool {
        matches!(self, Self::Constrictor | Self::WrappedConstrictor)
    }
}
