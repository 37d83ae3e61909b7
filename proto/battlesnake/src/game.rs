//! Builds the JSON requests for a match. In Battlesnake's API, y counts from the bottom upwards.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Right,
    Down,
    Left,
}

impl Move {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

/// How a bot wants its snake to look.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Customizations {
    pub color: String,
    pub head: String,
    pub tail: String,
}

pub struct Rules {
    pub name: String,
    pub food_spawn_chance: u32,
    pub minimum_food: u32,
    pub hazard_damage: u32,
    pub shrink_every: u32,
}

/// The state of a board in Snakepit's coordinates: a cell is `y * width + x`, from the top left.
pub struct Position<'a> {
    pub turn: u32,
    pub width: u32,
    pub height: u32,
    pub wraps: bool,
    pub food: Vec<u32>,
    pub hazards: Vec<u32>,
    pub snakes: Vec<SnakeOnBoard<'a>>,
}

pub struct SnakeOnBoard<'a> {
    pub seat: usize,
    pub health: u32,
    /// The snake's cells, head first.
    pub cells: &'a [u32],
}

/// Tracks one match and builds the requests for its bots. Its methods ignore an unknown seat.
pub struct Game {
    about: About,
    turn: u32,
    width: u32,
    height: u32,
    wraps: bool,
    food: Vec<Point>,
    hazards: Vec<Point>,
    /// All snakes, indexed by seat. A dead snake keeps the body that it died with.
    snakes: Vec<Snake>,
    living: Vec<usize>,
}

impl Game {
    /// Creates a game. `id` must be unique among games, and `names` are in seat order.
    pub fn new<'a>(
        id: &str,
        source: &str,
        timeout: Duration,
        rules: Rules,
        names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let Rules { name, food_spawn_chance, minimum_food, hazard_damage, shrink_every } = rules;
        let settings = Settings {
            food_spawn_chance,
            minimum_food,
            hazard_damage_per_turn: hazard_damage,
            royale: Royale { shrink_every_n_turns: shrink_every },
            ..Settings::default()
        };
        let about = About {
            id: id.into(),
            map: if name == "royale" { "royale" } else { "standard" },
            ruleset: Ruleset { name, version: "snakepit", settings },
            timeout: timeout.as_millis(),
            source: source.into(),
        };
        let snakes = names.enumerate().map(|(seat, name)| Snake {
            id: format!("{id}-{seat}"),
            name: name.into(),
            latency: "0".into(),
            ..Snake::default()
        });
        Self {
            about,
            turn: 0,
            width: 0,
            height: 0,
            wraps: false,
            food: Vec::new(),
            hazards: Vec::new(),
            snakes: snakes.collect(),
            living: Vec::new(),
        }
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.about.timeout = timeout.as_millis();
    }

    pub fn set_customizations(&mut self, seat: usize, customizations: Customizations) {
        if let Some(snake) = self.snakes.get_mut(seat) {
            snake.customizations = customizations;
        }
    }

    /// Stores the latency and shout of a seat's last answer, which later requests report.
    pub fn set_answer(&mut self, seat: usize, time: Duration, shout: &str) {
        if let Some(snake) = self.snakes.get_mut(seat) {
            snake.latency = time.as_millis().to_string();
            snake.shout = shout.into();
        }
    }

    pub fn set_position(&mut self, position: &Position) {
        let &Position { turn, width, height, wraps, .. } = position;
        let (width, height) = (width.max(1), height.max(1));
        self.turn = turn;
        self.width = width;
        self.height = height;
        self.wraps = wraps;
        let point = |cell: &u32| Point {
            x: (cell % width).into(),
            y: i64::from(height) - 1 - i64::from(cell / width),
        };
        self.food = position.food.iter().map(point).collect();
        self.hazards = position.hazards.iter().map(point).collect();
        self.living.clear();
        for &SnakeOnBoard { seat, health, cells } in &position.snakes {
            if let Some(snake) = self.snakes.get_mut(seat) {
                snake.set_body(cells.iter().map(point).collect(), health);
                self.living.push(seat);
            }
        }
    }

    /// Applies the move that killed a snake, so that `/end` shows the snake where it died.
    pub fn set_fatal_move(&mut self, seat: usize, direction: Move, health: u32, length: u32) {
        let Some(snake) = self.snakes.get_mut(seat) else { return };
        let (dx, dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][direction as usize];
        let mut head = Point { x: snake.head.x + dx, y: snake.head.y + dy };
        if self.wraps {
            head.x = head.x.rem_euclid(self.width.into());
            head.y = head.y.rem_euclid(self.height.into());
        }
        let mut body = std::mem::take(&mut snake.body);
        body.insert(0, head);
        body.pop();
        // A snake that ate on its fatal move is one cell longer.
        body.extend(body.last().copied().filter(|_| length as usize > body.len()));
        snake.set_body(body, health);
    }

    pub fn is_on_board(&self, seat: usize) -> bool {
        self.living.contains(&seat)
    }

    pub fn snake_id(&self, seat: usize) -> &str {
        self.snakes.get(seat).map_or("", |snake| &snake.id)
    }

    /// Returns the `game` object of a request.
    pub fn about(&self) -> impl Serialize {
        &self.about
    }

    /// Returns the `board` object of a request.
    pub fn board(&self) -> impl Serialize {
        Board {
            height: self.height,
            width: self.width,
            snakes: self.living.iter().map(|&seat| &self.snakes[seat]).collect(),
            food: &self.food,
            hazards: &self.hazards,
        }
    }

    /// Returns a seat's request for `/start`, `/move` or `/end`.
    pub fn request(&self, seat: usize) -> impl Serialize {
        Request {
            game: &self.about,
            turn: self.turn,
            board: self.board(),
            you: self.snakes.get(seat),
        }
    }

    /// Returns [`Self::request`] as compact JSON.
    pub fn body(&self, seat: usize) -> Vec<u8> {
        let mut json = Vec::with_capacity(4096);
        serde_json::to_writer(&mut json, &self.request(seat)).expect("plain data makes JSON");
        json
    }
}

#[derive(Serialize)]
struct Request<'a, B> {
    game: &'a About,
    turn: u32,
    board: B,
    you: Option<&'a Snake>,
}

#[derive(Serialize)]
struct About {
    id: String,
    ruleset: Ruleset,
    map: &'static str,
    timeout: u128,
    source: String,
}

#[derive(Serialize)]
struct Ruleset {
    name: String,
    version: &'static str,
    settings: Settings,
}

/// The ruleset's settings. Obsolete fields are sent too, since some bots reject a request without
/// them.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    food_spawn_chance: u32,
    minimum_food: u32,
    hazard_damage_per_turn: u32,
    hazard_map: &'static str,
    hazard_map_author: &'static str,
    royale: Royale,
    squad: Squad,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Royale {
    shrink_every_n_turns: u32,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Squad {
    allow_body_collisions: bool,
    shared_elimination: bool,
    shared_health: bool,
    shared_length: bool,
}

#[derive(Serialize)]
struct Board<'a> {
    height: u32,
    width: u32,
    snakes: Vec<&'a Snake>,
    food: &'a [Point],
    hazards: &'a [Point],
}

#[derive(Default, Serialize)]
struct Snake {
    id: String,
    name: String,
    latency: String,
    health: u32,
    body: Vec<Point>,
    head: Point,
    length: usize,
    shout: String,
    squad: &'static str,
    customizations: Customizations,
}

impl Snake {
    fn set_body(&mut self, body: Vec<Point>, health: u32) {
        self.head = body.first().copied().unwrap_or_default();
        self.length = body.len();
        self.body = body;
        self.health = health;
    }
}

#[derive(Clone, Copy, Default, Serialize)]
struct Point {
    x: i64,
    y: i64,
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn position(turn: u32, wraps: bool, snakes: Vec<SnakeOnBoard>) -> Position {
        Position { turn, width: 4, height: 3, wraps, food: vec![3], hazards: vec![8, 8], snakes }
    }

    /// Ann's head is at the top left, and Bo is stacked at the bottom right.
    fn game(wraps: bool) -> Game {
        let rules = Rules {
            name: "standard".into(),
            food_spawn_chance: 15,
            minimum_food: 1,
            hazard_damage: 14,
            shrink_every: 25,
        };
        let names = ["Ann", "Bo"].into_iter();
        let mut game = Game::new("g", "custom", Duration::from_millis(500), rules, names);
        let ann = SnakeOnBoard { seat: 0, health: 90, cells: &[0, 1, 5] };
        let bo = SnakeOnBoard { seat: 1, health: 100, cells: &[11, 11] };
        game.set_position(&position(7, wraps, vec![ann, bo]));
        game
    }

    fn request(game: &Game, seat: usize) -> Value {
        serde_json::from_slice(&game.body(seat)).unwrap()
    }

    #[test]
    fn a_request_has_every_field_and_counts_y_from_the_bottom() {
        let mut game = game(false);
        game.set_answer(1, Duration::from_micros(51_900), "hi");
        game.set_customizations(
            1,
            Customizations { color: "#123456".into(), ..Default::default() },
        );
        let request = request(&game, 1);
        let bo = json!({
            "id": "g-1", "name": "Bo", "latency": "51", "health": 100, "length": 2,
            "body": [{"x": 3, "y": 0}, {"x": 3, "y": 0}], "head": {"x": 3, "y": 0},
            "shout": "hi", "squad": "",
            "customizations": {"color": "#123456", "head": "", "tail": ""},
        });
        let settings = json!({
            "foodSpawnChance": 15, "minimumFood": 1, "hazardDamagePerTurn": 14,
            "hazardMap": "", "hazardMapAuthor": "", "royale": {"shrinkEveryNTurns": 25},
            "squad": {
                "allowBodyCollisions": false, "sharedElimination": false,
                "sharedHealth": false, "sharedLength": false,
            },
        });
        let ann = &request["board"]["snakes"][0];
        assert_eq!((&ann["head"], &ann["latency"]), (&json!({"x": 0, "y": 2}), &json!("0")));
        let expected = json!({
            "game": {
                "id": "g", "map": "standard", "timeout": 500, "source": "custom",
                "ruleset": {"name": "standard", "version": "snakepit", "settings": settings},
            },
            "turn": 7,
            "board": {
                "width": 4, "height": 3, "snakes": [ann, bo], "food": [{"x": 3, "y": 2}],
                "hazards": [{"x": 0, "y": 0}, {"x": 0, "y": 0}],
            },
            "you": bo,
        });
        assert_eq!(request, expected);
    }

    #[test]
    fn the_dead_are_off_the_board_and_lie_as_they_died() {
        for (wraps, length, head_y) in [(false, 3, 3), (true, 4, 0)] {
            let mut game = game(wraps);
            game.set_position(&position(8, wraps, Vec::new()));
            game.set_fatal_move(0, Move::Up, 89, length);
            let request = request(&game, 0);
            let body = [(0, head_y), (0, 2), (1, 2), (1, 2)].map(|(x, y)| json!({"x": x, "y": y}));
            assert_eq!(request["you"]["body"], json!(body[..length as usize]));
            assert_eq!(request["you"]["health"], 89);
            assert_eq!(request["board"]["snakes"], json!([]));
        }
    }
}
