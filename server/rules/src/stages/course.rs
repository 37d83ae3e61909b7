//! Parses and caches courses. A course is the list of maps for one game, in the order of play.

use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::{
    built_in, goals,
    map::{Map, MapError},
};
use crate::{Scene, SetupError, Stage, StageGoals, solo::Solo};

/// The id of the course that is played unless another is chosen.
pub const MAIN_COURSE: &str = "main";

/// A recording contains its own maps, so these limits bound the work that an uploaded recording can
/// cause.
const MAX_MAPS: usize = 100;
const MAX_CELLS: u32 = 500_000;

type CourseCache = Vec<(Arc<[String]>, Weak<[Map]>)>;

/// The parsed maps of every [`Course`] that still exists, keyed by the maps' text. All games of a
/// course share the parsed maps.
static CACHE: Mutex<CourseCache> = Mutex::new(Vec::new());

/// A named list of validated maps.
#[derive(Clone)]
pub struct Course {
    pub id: String,
    pub label: String,
    /// The text of each map, in the form that a setup holds.
    pub maps: Arc<[String]>,
    stages: Arc<[Map]>,
}

impl Course {
    pub fn new(id: &str, label: &str, maps: Arc<[String]>) -> Result<Self, SetupError> {
        let stages = cached(&maps).map_or_else(|| parse(&maps), Ok)?;
        let mut cached = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        cached.retain(|(known, stages)| stages.strong_count() > 0 && *known != maps);
        cached.push((maps.clone(), Arc::downgrade(&stages)));
        Ok(Self { id: id.into(), label: label.into(), maps, stages })
    }

    /// Returns the built-in courses, with the main course first.
    pub fn built_in() -> &'static [Self] {
        static ALL: LazyLock<Vec<Course>> = LazyLock::new(|| {
            let courses = built_in::CHOICES.iter().zip(built_in::MAPS).map(|(choice, maps)| {
                Course::new(choice.id, choice.label, maps.iter().map(|&map| map.into()).collect())
            });
            courses.collect::<Result<_, _>>().expect("a test plays the built-in maps")
        });
        &ALL
    }

    /// Returns the title of each stage. A stage without a title has an empty string.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.stages.iter().map(|map| map.title.as_str())
    }

    /// Returns the number and name of each stage.
    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().filter_map(|map| map.board.stage.as_ref())
    }

    /// Returns the stars of each stage.
    pub fn goals(&self) -> impl Iterator<Item = &StageGoals> {
        self.stages.iter().map(|map| &map.goals)
    }

    /// Returns each stage as it is before its first turn, without items.
    pub fn pictures(&self) -> impl Iterator<Item = Scene> {
        let start = |map: &Map| Solo::new(map.board.clone(), map.start.clone());
        self.stages.iter().map(move |map| start(map).scene(Vec::new(), Vec::new()))
    }

    /// Returns false for a course from a folder, even if it has the id of a built-in course.
    pub fn is_built_in(&self) -> bool {
        Self::built_in().iter().any(|course| Arc::ptr_eq(&course.maps, &self.maps))
    }
}

pub(super) fn load(texts: &[String]) -> Result<Arc<[Map]>, SetupError> {
    let built_in = Course::built_in().iter().find(|course| *course.maps == *texts);
    let ready = built_in.map(|course| course.stages.clone()).or_else(|| cached(texts));
    ready.map_or_else(|| parse(texts), Ok)
}

fn cached(texts: &[String]) -> Option<Arc<[Map]>> {
    let cached = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    cached.iter().find(|(known, _)| **known == *texts)?.1.upgrade()
}

fn parse(texts: &[String]) -> Result<Arc<[Map]>, SetupError> {
    let count = texts.len();
    if count > MAX_MAPS {
        return Err(SetupError(phrase!(
            "too_many_maps",
            "Stages allows up to {limit} maps, not {count}.",
            limit = MAX_MAPS,
            count
        )));
    }
    let titles = (texts == built_in::ORIGINAL).then_some(built_in::ORIGINAL_TITLES);
    let mut cells = 0;
    let maps = texts.iter().enumerate().map(|(position, text)| {
        let number = position + 1;
        let mut map = Map::parse(text.as_bytes(), position).map_err(
            |MapError { line, column, cause, .. }| {
                let fault = phrase!(
                    "bad_map",
                    "Map {number}, line {line}, column {column}: {cause}.",
                    number,
                    line,
                    column,
                    cause
                );
                SetupError(fault.quoting("cause", &cause))
            },
        )?;
        cells += map.board.grid.area();
        if cells > MAX_CELLS {
            return Err(SetupError(phrase!(
                "too_many_cells",
                "The maps have more than {limit} cells in total.",
                limit = MAX_CELLS
            )));
        }
        map.title.extend(titles.map(|titles| titles[position]));
        let board = Arc::make_mut(&mut map.board);
        board.revision = number as u32;
        board.stage = Some(Stage {
            number: number as u32,
            count: count as u32,
            name: map.title.clone(),
            name_id: built_in::title_id(text, &map.title),
            is_only: false,
            is_floor: false,
            look: built_in::look(text),
        });
        map.goals = goals::of_map(text, position);
        Ok(map)
    });
    maps.collect()
}
