//! Converts maps and courses to protocol messages.

use snakepit_proto::v1 as proto;
use snakepit_rules::{Course, Drawing, Inspection, MAIN_COURSE, MapError, Mission, Sign};

use crate::{
    api::{variants::same_variant, wording::wording},
    rulebook::OWN_COURSE,
    secret::Hashed,
    store::SharedMap,
};

pub fn inspection(Inspection { drawing, start }: Inspection) -> proto::CheckMapResponse {
    let first = start.as_ref().err().into_iter();
    proto::CheckMapResponse {
        drawing: drawing.map(self::drawing),
        faults: first
            .flat_map(|first| [first].into_iter().chain(&first.others))
            .map(fault)
            .collect(),
        start: start.unwrap_or_default(),
    }
}

fn drawing(Drawing { grid, signs, title, mission }: Drawing) -> proto::MapDrawing {
    let sign = |sign| same_variant!(sign, Sign as MapSign: Floor Wall ImmuneWall Head Body Outside);
    proto::MapDrawing {
        width: grid.width,
        signs: signs.into_iter().map(sign).map(i32::from).collect(),
        title,
        mission: mission.map(|Mission { length, growth, poison, gates }| proto::Mission {
            length,
            growth,
            poison,
            gates,
        }),
    }
}

fn fault(error: &MapError) -> proto::MapFault {
    let &MapError { line, column, cell, .. } = error;
    proto::MapFault {
        line,
        column,
        cell,
        cause: error.cause.to_string(),
        wording: Some(wording(&error.cause)),
    }
}

pub fn course(course: &Course) -> proto::Choice {
    let label_id = match course.id.as_str() {
        id if course.is_built_in() => id,
        // A subfolder's name is both its id and its label.
        OWN_COURSE if course.label != OWN_COURSE => OWN_COURSE,
        MAIN_COURSE => "main-folder",
        _ => "",
    };
    proto::Choice { id: course.id.clone(), label: course.label.clone(), label_id: label_id.into() }
}

/// `key` is the key of the player who asks.
pub fn shared_map(map: SharedMap, key: Option<Hashed>) -> proto::SharedMap {
    let SharedMap { id, title, plays, is_listed, .. } = map;
    proto::SharedMap { id, title, plays, listed: is_listed, own: key == Some(map.key) }
}
