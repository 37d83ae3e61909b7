//! Checks every turn of games that Battlesnake's engine has played against these rules.
//!
//! `SNAKEPIT_BATTLESNAKE_LOGS=FOLDER cargo test --lib battlesnake_logs -- --ignored --nocapture`
//!
//! A log is a `.jsonl` file. Its first line is the API's `game`. Each further one has `turn`,
//! `board`, and either `moves` and `eliminated`, or `over` and `winner`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    sync::Arc,
};

use serde::Deserialize;
use serde_json::{Value, json};

use super::*;
use crate::{
    Cell, Grid,
    league::{field::LeagueSnake, food, safe_area::SafeArea, start},
};

#[derive(Deserialize)]
struct Line {
    turn: u32,
    board: LoggedBoard,
    #[serde(default)]
    moves: BTreeMap<String, String>,
    #[serde(default)]
    eliminated: BTreeSet<Elimination>,
    #[serde(default)]
    over: bool,
    winner: Option<String>,
}

#[derive(Deserialize)]
struct LoggedBoard {
    width: u32,
    height: u32,
    snakes: Vec<LoggedSnake>,
    food: Vec<Point>,
    hazards: Vec<Point>,
}

#[derive(Deserialize)]
struct LoggedSnake {
    id: String,
    health: u32,
    body: Vec<Point>,
}

#[derive(Deserialize)]
struct Point {
    x: u32,
    y: u32,
}

#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Elimination {
    id: String,
    cause: String,
    by: String,
}

type Verdict<T = ()> = Result<T, String>;

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: T, logged: T) -> Verdict {
    if ours == logged { Ok(()) } else { Err(format!("{what}: {ours:?}, logged {logged:?}")) }
}

struct Log {
    ruleset: Ruleset,
    map: String,
    /// By seat.
    ids: Vec<String>,
    lines: Vec<Line>,
}

impl Log {
    fn parse(text: &str) -> Self {
        let mut rows = text.lines();
        let game: Value = serde_json::from_str(rows.next().unwrap()).unwrap();
        let lines: Vec<Line> = rows.map(|row| serde_json::from_str(row).unwrap()).collect();
        let name = &game["ruleset"]["name"];
        let settings = &game["ruleset"]["settings"];
        let number = |path| settings.pointer(path).and_then(Value::as_u64).unwrap() as u32;
        let ruleset = Ruleset {
            variant: Variant::ALL.into_iter().find(|variant| name == variant.id()).unwrap(),
            food_spawn_chance: number("/foodSpawnChance"),
            minimum_food: number("/minimumFood"),
            hazard_damage: number("/hazardDamagePerTurn"),
            shrink_every: number("/royale/shrinkEveryNTurns"),
        };
        let ids = lines[0].board.snakes.iter().map(|snake| snake.id.clone()).collect();
        Self { ruleset, map: game["map"].as_str().unwrap().into(), ids, lines }
    }

    fn field(&self, board: &LoggedBoard) -> Field {
        let grid = Grid::new(board.width, board.height);
        let cell = |point: &Point| grid.cell(point.x, grid.height - 1 - point.y);
        let snake = |snake: &LoggedSnake| LeagueSnake {
            seat: self.ids.iter().position(|id| *id == snake.id).unwrap() as Seat,
            heading: Direction::Up,
            health: snake.health,
            body: snake.body.iter().map(cell).collect(),
        };
        let mut field = Field::new(grid, self.ruleset, board.snakes.iter().map(snake).collect());
        field.food = board.food.iter().map(cell).collect();
        for point in &board.hazards {
            Arc::make_mut(&mut field.hazards)[cell(point) as usize] += self.ruleset.hazard_damage;
        }
        field
    }

    /// Gives the number of turns.
    fn check(&self) -> Verdict<usize> {
        let mut field = self.field(&self.lines[0].board);
        self.check_start(&field).map_err(|fault| format!("turn 0: {fault}"))?;
        let mut safe_area = SafeArea::whole(field.grid);
        // What is drawn by chance comes from the log.
        field.ruleset = Ruleset { food_spawn_chance: 0, minimum_food: 0, ..self.ruleset };
        let mut league = League::new(field, Rng::new(0, 0));
        for pair in self.lines.windows(2) {
            let line = &pair[0];
            let next = &pair[1];
            let logged = self.field(&next.board);
            self.check_moves(&mut league, line, next, &logged)
                .and_then(|()| self.check_food(&league.field, &logged))
                .and_then(|()| self.check_hazards(&mut safe_area, next.turn, &logged))
                .map_err(|fault| format!("turn {}: {fault}", line.turn))?;
            league.field.food = logged.food;
            league.field.hazards = logged.hazards;
        }
        same("over at the last line", league.is_over(), true)?;
        Ok(self.lines.len() - 1)
    }

    /// Only squares of 7 or more with up to 8 snakes have starts that can be checked.
    fn check_start(&self, logged: &Field) -> Verdict {
        let grid = logged.grid;
        let seats = logged.snakes.len();
        if grid.width != grid.height || grid.width < 7 || seats > 8 {
            return Ok(());
        }
        let ours = start::lay_out(grid, self.ruleset, seats as Seat, &mut Rng::new(0, 0));
        let ours = ours.map_err(|error| error.to_string())?;
        same("first food", ours.food.len(), logged.food.len())?;
        let spots = start::round_the_edge(grid, &mut Rng::new(0, 0));
        let mut food_spots = vec![start::centre(grid)];
        for (ours, snake) in ours.snakes.iter().zip(&logged.snakes) {
            same("a start", spots.contains(&snake.head()), true)?;
            same(
                "health and length",
                (ours.health, ours.length()),
                (snake.health, snake.length()),
            )?;
            food_spots.extend(start::food_spots(grid, snake.head()));
        }
        same("a spot of first food", logged.food.iter().all(|at| food_spots.contains(at)), true)
    }

    fn check_moves(
        &self,
        league: &mut League,
        line: &Line,
        next: &Line,
        logged: &Field,
    ) -> Verdict {
        let input = |id: &String| {
            let index = |way| ["up", "right", "down", "left"].iter().position(|own| own == way);
            Input::from(line.moves.get(id).and_then(index).map(|index| Direction::ALL[index]))
        };
        league.step(&Vec::from_iter(self.ids.iter().map(input)));
        same("turn", league.turn(), next.turn)?;
        let snakes = |field: &Field| {
            Vec::from_iter(field.snakes.iter().map(|own| (own.seat, own.health, own.body.clone())))
        };
        same("snakes", snakes(&league.field), snakes(logged))?;

        let mut eliminated = BTreeSet::new();
        let mut winner = None;
        for (id, player) in self.ids.iter().zip(league.scene().players) {
            let Some(fate) = player.fate.filter(|fate| fate.turn == next.turn) else { continue };
            let by = fate.by_seat.map_or("", |seat| &self.ids[usize::from(seat)]);
            let (cause, by) = match fate.cause {
                Cause::LeftField => ("wall-collision", by),
                Cause::Starved => ("out-of-health", by),
                Cause::Hazard => ("hazard", by),
                Cause::HitSelf => ("snake-self-collision", id.as_str()),
                Cause::HitSnake => ("snake-collision", by),
                Cause::HeadOn => ("head-collision", by),
                _ => {
                    winner = fate.won.then_some(id);
                    continue;
                }
            };
            eliminated.insert(Elimination { id: id.clone(), cause: cause.into(), by: by.into() });
        }
        same("eliminated", &eliminated, &line.eliminated)?;
        same("over and winner", (league.is_over(), winner), (next.over, next.winner.as_ref()))
    }

    /// `ours` has the food that is left, and none that is new.
    fn check_food(&self, ours: &Field, logged: &Field) -> Verdict {
        let [left, all] = [ours, logged].map(|field| BTreeSet::from_iter(field.food.clone()));
        same("uneaten food", &left, &(&left & &all))?;
        let new = &all - &left;
        let free: BTreeSet<Cell> = food::free_cells(ours).into_iter().collect();
        same("new food on free cells", &(&new & &free), &new)?;
        let shortfall = (self.ruleset.minimum_food as usize).saturating_sub(left.len());
        let most = if self.ruleset.food_spawn_chance > 1 { shortfall.max(1) } else { shortfall };
        same("new food", new.len().min(most).max(shortfall.min(free.len())), new.len())
    }

    /// The hazards of a map other than `standard` and `royale` are taken as given.
    fn check_hazards(&self, area: &mut SafeArea, turn: u32, logged: &Field) -> Verdict {
        let Ruleset { variant, hazard_damage, shrink_every, .. } = self.ruleset;
        let is_royale = variant == Variant::Royale || self.map == "royale";
        let fits = |area: &SafeArea| area.hazards(logged.grid, hazard_damage) == logged.hazards;
        if is_royale && turn.is_multiple_of(shrink_every) {
            let shrunk = Direction::ALL.map(|side| {
                let mut shrunk = area.clone();
                shrunk.shrink(side);
                shrunk
            });
            *area = shrunk.into_iter().find(fits).ok_or("hazards: no side moved in by one")?;
        }
        same("hazards", fits(area) || !is_royale && self.map != "standard", true)
    }
}

#[test]
#[ignore = "needs a folder of logs"]
fn battlesnake_logs_agree_on_every_turn() {
    let folder = std::env::var_os("SNAKEPIT_BATTLESNAKE_LOGS");
    let files = fs::read_dir(folder.expect("set SNAKEPIT_BATTLESNAKE_LOGS to a folder")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let logs = BTreeSet::from_iter(paths.filter(|path| path.extension() == Some("jsonl".as_ref())));
    assert!(!logs.is_empty(), "the folder has no .jsonl file");
    let mut turns = 0;
    for path in &logs {
        let verdict = Log::parse(&fs::read_to_string(path).unwrap()).check();
        turns += verdict.unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
    }
    println!("{turns} turns of {} games agree", logs.len());
}

/// A turn on a field of 5 x 2, in which `a` runs into the wall while `b` eats.
fn small_log() -> [Value; 3] {
    let row = |y: u32, xs: &[u32]| Value::from_iter(xs.iter().map(|x| json!({"x": x, "y": y})));
    let board = |snakes, food| json!({"width": 5, "height": 2, "snakes": snakes, "food": food, "hazards": []});
    let snake = |id, health, body| json!({"id": id, "health": health, "body": body});
    let before = [snake("a", 50, row(1, &[4, 3, 2])), snake("b", 50, row(0, &[2, 1, 0]))];
    let after = [snake("b", 100, row(0, &[3, 2, 1, 1]))];
    let settings = json!({
        "foodSpawnChance": 15, "minimumFood": 1, "hazardDamagePerTurn": 14,
        "royale": {"shrinkEveryNTurns": 25},
    });
    [
        json!({"ruleset": {"name": "standard", "settings": settings}, "map": "standard"}),
        json!({
            "turn": 0, "board": board(json!(before), row(0, &[3])),
            "moves": {"a": "up", "b": "right"},
            "eliminated": [{"id": "a", "cause": "wall-collision", "by": ""}],
        }),
        json!({"turn": 1, "board": board(json!(after), row(1, &[0])), "over": true, "winner": "b"}),
    ]
}

#[test]
fn the_check_passes_a_true_log_and_names_what_is_wrong_in_a_false_one() {
    let check =
        |lines: [Value; 3]| Log::parse(&lines.map(|line| line.to_string()).join("\n")).check();
    assert_eq!(check(small_log()), Ok(1));
    for (line, path, value, fault) in [
        (1, "/eliminated/0/cause", json!("hazard"), "eliminated"),
        (2, "/board/snakes/0/health", json!(49), "snakes"),
        (2, "/board/snakes/0/body/3/x", json!(0), "snakes"),
        (2, "/board/food/0/x", json!(3), "new food on free cells"),
        (2, "/board/food", json!([]), "new food:"),
        (2, "/board/hazards", json!([{"x": 0, "y": 0}]), "hazards"),
        (2, "/winner", Value::Null, "over and winner"),
    ] {
        let mut lines = small_log();
        *lines[line].pointer_mut(path).unwrap() = value;
        let found = check(lines).unwrap_err();
        assert!(found.starts_with(&format!("turn 0: {fault}")), "{found}");
    }
}
