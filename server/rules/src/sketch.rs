//! Scenes drawn in ASCII, for the modes' pictures, for `tournament --watch` and for tests.
//!
//! | Sign | Stands for |
//! |---|---|
//! | `.` `#` `%` `@` `~` | floor, wall, immune wall, block, outside |
//! | `A` to `Z` | the head of seat 0 to 25, heading away from its neck |
//! | `^` `>` `v` `<` | a body cell, pointing at the next cell toward the head |
//! | `*` `+` `-` `?` `0` `!` `:` | fruit, growth, poison, mark, gate, warning, hazard |

use std::sync::Arc;

use crate::{Board, Direction, Entity, EntityKind, Grid, Phase, Player, Scene, SnakeView, Tile};

const TILES: [(u8, Tile); 6] = [
    (b'.', Tile::Floor),
    (b'#', Tile::Wall),
    (b'%', Tile::ImmuneWall),
    (b'@', Tile::Block),
    (b'~', Tile::Outside),
    (b'0', Tile::Wall),
];
const ENTITIES: [(u8, EntityKind); 7] = [
    (b'*', EntityKind::Fruit),
    (b'+', EntityKind::Growth),
    (b'-', EntityKind::Poison),
    (b'?', EntityKind::Mark),
    (b'0', EntityKind::Gate),
    (b'!', EntityKind::Warning),
    (b':', EntityKind::Hazard),
];
/// The symbols of body cells, in the order of [`Direction::ALL`].
const ARROWS: [u8; 4] = *b"^>v<";

/// Returns a drawing's size and the symbol of each cell. White space separates the rows.
pub(crate) fn signs(drawing: &str) -> (Grid, Vec<u8>) {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let grid = Grid::new(rows[0].len() as u32, rows.len() as u32);
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "ragged drawing: {drawing}");
    (grid, rows.concat().into_bytes())
}

/// Builds a scene from a drawing. Its snakes are in seat order, and its entities in reading order.
pub(crate) fn scene(drawing: &str) -> Scene {
    let (grid, signs) = signs(drawing);
    let mut board = Board::open(grid);
    let mut snakes = Vec::new();
    let mut entities = Vec::<Entity>::new();
    for (cell, &sign) in (0..).zip(&signs) {
        board.tiles[cell as usize] = meaning(&TILES, sign).unwrap_or(Tile::Floor);
        if let Some(kind) = meaning(&ENTITIES, sign) {
            let value = entities.iter().filter(|entity| entity.kind == kind).count() as u32;
            let value = if kind == EntityKind::Gate { value } else { 0 };
            entities.push(Entity { value, ..Entity::new(entities.len() as u32 + 1, kind, cell) });
        }
        if sign.is_ascii_uppercase() {
            let behind = |&(_, cell): &(Direction, u32)| {
                let points_here = |&(way, next): &(Direction, u32)| {
                    signs[next as usize] == ARROWS[way.opposite() as usize]
                };
                grid.neighbours(cell).find(points_here)
            };
            let trail: Vec<_> =
                std::iter::successors(Some((Direction::Left, cell)), behind).collect();
            let heading = trail.get(1).unwrap_or(&trail[0]).0.opposite();
            let cells = trail.iter().map(|&(_, cell)| cell).collect();
            snakes.push(SnakeView { seat: sign - b'A', heading, cells });
        }
    }
    snakes.sort_by_key(|snake| snake.seat);
    let player =
        |snake: &SnakeView| Player { length: snake.cells.len() as u32, ..Player::default() };
    Scene {
        turn: 0,
        phase: Phase::Running,
        board: Arc::new(board),
        players: snakes.iter().map(player).collect(),
        snakes,
        entities,
        counters: Vec::new(),
        events: Vec::new(),
        tempo: None,
        round: None,
        ruleset: None,
    }
}

fn meaning<T: Copy>(legend: &[(u8, T)], sign: u8) -> Option<T> {
    legend.iter().find(|&&(known, _)| known == sign).map(|&(_, thing)| thing)
}

/// Draws a scene with the symbols in this module's table. A body cell whose next cell lies beyond a
/// gate is `o`.
pub fn draw(scene: &Scene) -> String {
    fn sign<T: PartialEq>(legend: &[(u8, T)], thing: T) -> u8 {
        legend.iter().find(|(_, known)| *known == thing).map_or(b'$', |&(sign, _)| sign)
    }
    let grid = scene.board.grid;
    let mut signs: Vec<u8> = scene.board.tiles.iter().map(|&tile| sign(&TILES, tile)).collect();
    for entity in &scene.entities {
        signs[entity.cell as usize] = sign(&ENTITIES, entity.kind);
    }
    for snake in &scene.snakes {
        for pair in snake.cells.windows(2).filter(|pair| pair[0] != pair[1]) {
            let way = grid.neighbours(pair[1]).find(|&(_, next)| next == pair[0]);
            signs[pair[1] as usize] = way.map_or(b'o', |(way, _)| ARROWS[way as usize]);
        }
        signs[snake.cells[0] as usize] = b'A' + snake.seat;
    }
    in_rows(grid, &signs)
}

fn in_rows(grid: Grid, signs: &[u8]) -> String {
    Vec::from_iter(signs.chunks(grid.width as usize).map(String::from_utf8_lossy)).join("\n")
}

#[cfg(test)]
#[track_caller]
pub(crate) fn assert_shows(scene: &Scene, drawing: &str) {
    assert_same(&draw(scene), drawing);
}

/// Asserts that a scene of Bomber or Versus matches a drawing, in which `#` is solid, `+` a box,
/// `%` a fallen wall, a digit the character of that seat, `o` a bomb and `*` fire. `other` returns
/// the symbol of any other entity.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_shows_bombs(scene: &Scene, drawing: &str, other: fn(&Entity) -> u8) {
    let tile = |tile: &Tile| match tile {
        Tile::Solid => b'#',
        Tile::Box => b'+',
        Tile::Wall => b'%',
        _ => b'.',
    };
    let mut signs: Vec<u8> = scene.board.tiles.iter().map(tile).collect();
    for entity in &scene.entities {
        signs[entity.cell as usize] = match entity.kind {
            EntityKind::Character => b'0' + entity.seat.unwrap(),
            EntityKind::Bomb => b'o',
            EntityKind::Fire => b'*',
            _ => other(entity),
        };
    }
    assert_same(&in_rows(scene.board.grid, &signs), drawing);
}

#[cfg(test)]
#[track_caller]
fn assert_same(found: &str, drawing: &str) {
    let wanted = Vec::from_iter(drawing.split_whitespace()).join("\n");
    assert!(found == wanted, "the scene shows\n{found}\ninstead of\n{wanted}");
}

/// Plays one turn for each character of `keys`. `^`, `>`, `v` and `<` press that direction, and `.`
/// presses nothing.
#[cfg(test)]
pub(crate) fn press(game: &mut dyn crate::Game, keys: &str) {
    for key in keys.bytes() {
        let direction =
            ARROWS.iter().position(|&arrow| arrow == key).map(|index| Direction::ALL[index]);
        game.step(&[direction.into()]);
    }
}
