//! The badges. Each is a row that names a feat, and the value that the feat must reach.

use crate::{Game, Mode, Seat};

/// Something that a game measures for the badges. No feat is a part of a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    /// The most fruits in a row that were each worth at least 80.
    FreshFruitInARow,
    PercentCovered,
    /// The greatest length at which the head has entered the cell that the tail was leaving.
    LengthChasingTail,
    TasksInARow,
    /// The most points for a fruit that was eaten within three turns of crossing an edge.
    PointsBeyondEdge,
    GatesInTwentyTurns,
    ItemsInFiveTurns,
    /// Stages that were cleared after the snake had been as short as it can be.
    ClearsAfterShortest,
    CoursesCleared,
    Kills,
    KillsAfterDash,
    HeadOnsWon,
    RemainsEaten,
    EnemiesWithOneBomb,
    /// The most bombs of one player that have exploded on the same tick.
    BombsAtOnce,
    GhostsInBoxes,
    /// The most floors in a row that were cleared without losing a life.
    FlawlessFloors,
    RoundsWonByKick,
    KindsOfPowerUp,
    /// The longest that the walls had been falling when a round was won.
    SecondsAmongWalls,
    Comebacks,
    HealthLostAtWin,
    /// The most cells by which a snake that ran into the player was longer.
    LongerVictim,
}

/// One seat's best value of each feat that it has made. Most seats make none, and allocate nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Feats(Vec<(Feat, u32)>);

impl Feats {
    pub fn get(&self, feat: Feat) -> u32 {
        self.0.iter().find(|(known, _)| *known == feat).map_or(0, |&(_, value)| value)
    }

    /// Keeps `value` if it is the best so far.
    pub fn raise(&mut self, feat: Feat, value: u32) {
        match self.0.iter_mut().find(|(known, _)| *known == feat) {
            Some((_, best)) => *best = value.max(*best),
            None if value > 0 => self.0.push((feat, value)),
            None => {}
        }
    }

    /// Counts one more of a feat.
    pub fn count(&mut self, feat: Feat) {
        self.raise(feat, self.get(feat) + 1);
    }
}

pub struct Badge {
    /// Players keep this id, so it must never change.
    pub id: &'static str,
    pub mode: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub feat: Feat,
    pub goal: u32,
}

impl Badge {
    pub fn is_earned(&self, mode: &Mode, game: &dyn Game, seat: Seat) -> bool {
        self.mode == mode.id && game.feat(seat, self.feat) >= self.goal
    }
}

macro_rules! badges {
    ($($mode:literal, $id:literal, $feat:ident >= $goal:literal, $title:literal, $description:literal;)+) => {
        pub static BADGES: &[Badge] = &[$(Badge {
            id: $id,
            mode: $mode,
            title: $title,
            description: $description,
            feat: Feat::$feat,
            goal: $goal,
        }),+];
    };
}

badges! {
    "classic", "fresh-picker", FreshFruitInARow >= 5, "Fresh picker",
        "Eat five fruits in a row that are worth 80 or more.";
    "classic", "landlord", PercentCovered >= 25, "Landlord",
        "Cover a quarter of the field.";
    "classic", "tail-chaser", LengthChasingTail >= 8, "Tail chaser",
        "At length 8 or more, move into the cell that your tail is leaving.";
    "classic", "errand-runner", TasksInARow >= 3, "Errand runner",
        "With Tasks on, complete three tasks in a row.";
    "classic", "shortcut", PointsBeyondEdge >= 80, "Shortcut",
        "With Edges set to Wrap, eat a fruit worth 80 or more within three steps of crossing an edge.";
    "stages", "commuter", GatesInTwentyTurns >= 2, "Commuter",
        "Pass through two gates within 20 steps.";
    "stages", "quick-bites", ItemsInFiveTurns >= 3, "Quick bites",
        "Eat three items within five steps.";
    "stages", "close-call", ClearsAfterShortest >= 1, "Close call",
        "Clear a stage after poison has left you at length 3.";
    "stages", "grand-tour", CoursesCleared >= 1, "Grand tour",
        "Clear a whole course in one run.";
    "arena", "roadblock", Kills >= 2, "Roadblock",
        "Have two snakes run into you in one match.";
    "arena", "cut-off", KillsAfterDash >= 1, "Cut off",
        "In a brawl, make a snake crash into you just after your dash.";
    "arena", "heavyweight", HeadOnsWon >= 1, "Heavyweight",
        "In a brawl, survive a head-on collision by being longer.";
    "arena", "scavenger", RemainsEaten >= 5, "Scavenger",
        "In a brawl, eat five fruits that dead snakes have left.";
    "bomber", "two-birds", EnemiesWithOneBomb >= 2, "Two birds",
        "Destroy two enemies with one bomb.";
    "bomber", "chain-reaction", BombsAtOnce >= 2, "Chain reaction",
        "In the campaign, set off one of your bombs with another.";
    "bomber", "exorcist", GhostsInBoxes >= 1, "Exorcist",
        "In the campaign, destroy a ghost while it is inside a box.";
    "bomber", "sure-footed", FlawlessFloors >= 4, "Sure-footed",
        "In the campaign, clear four floors in a row without losing a life.";
    "versus", "special-delivery", RoundsWonByKick >= 1, "Special delivery",
        "Win a round with a bomb that you kicked.";
    "versus", "fully-loaded", KindsOfPowerUp >= 4, "Fully loaded",
        "Hold all four kinds of power-up at once.";
    "versus", "last-refuge", SecondsAmongWalls >= 15, "Last refuge",
        "Win a round in which the walls have been falling for 15 seconds.";
    "versus", "comeback", Comebacks >= 1, "Comeback",
        "Win a match after a rival was one round from winning and you had won none.";
    "league", "running-on-empty", HealthLostAtWin >= 91, "Running on empty",
        "Win with less than 10 health.";
    "league", "head-hunter", HeadOnsWon >= 2, "Head hunter",
        "Win two head-on collisions in one match.";
    "league", "giant-slayer", LongerVictim >= 3, "Giant slayer",
        "Have a snake that is at least three cells longer run into you.";
}
