//! The JSON that the `route` command and the window print.

use serde::Serialize;

use super::planner::Trip;
use crate::{
    grid::Coord,
    level::{Area, EntityId},
    platform::Move,
};

/// A trip as `--json` prints it. Nodes count from the top-left corner of their level.
#[derive(Debug, Serialize)]
pub struct TripReport<'a> {
    level: &'a str,
    view: String,
    status: String,
    cost: Option<f64>,
    path: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveReport<'a>>>,
    opens: Vec<OpeningReport<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    approximate: bool,
    expanded: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

#[derive(Debug, Serialize)]
struct MoveReport<'a> {
    kind: String,
    from: [i32; 2],
    to: [i32; 2],
    /// The levels of `from`, in whose nodes the arc is given, and of `to`.
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<[&'a str; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arc: Option<Vec<[f64; 3]>>,
}

#[derive(Debug, Serialize)]
struct OpeningReport<'a> {
    door: [i32; 2],
    with: [i32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<[&'a str; 2]>,
}

impl<'a> TripReport<'a> {
    /// `home` names the level when there is no route, and so no start. With `whole_world`, each
    /// node's level is named too. `why` is [`Trip::why`].
    pub fn new(
        area: &'a Area,
        home: &'a str,
        trip: &Trip,
        whole_world: bool,
        why: Option<String>,
    ) -> Self {
        let locate = |node: Coord| {
            let (level, local) =
                area.locate(node).map_or((home, node), |(it, local)| (&*it.name, local));
            (level, [local.x, local.y])
        };
        let mut nodes = Vec::from_iter(trip.route.path().into_iter().map(locate));
        // A copy's node and its original are one place.
        nodes.dedup();
        let (names, path): (Vec<_>, _) = nodes.into_iter().unzip();
        let report_move = |made: &Move| {
            let [(from_level, from), (to_level, to)] = [made.from, made.to].map(locate);
            let (left, top) = (f64::from(made.from.x - from[0]), f64::from(made.from.y - from[1]));
            let arc = made.arc.iter().map(|&[time, x, y]| [time, x - left, y - top].map(rounded));
            MoveReport {
                kind: made.kind.to_string(),
                from,
                to,
                levels: whole_world.then_some([from_level, to_level]),
                arc: made.flight.is_some().then(|| arc.collect()),
            }
        };
        let entity = |id: EntityId| {
            let (level, entity) = area.entity(id);
            (&*level.name, [entity.node.x, entity.node.y])
        };
        let opens = trip.opens.iter().map(|opening| {
            let [(door_level, door), (key_level, with)] = [opening.door, opening.with].map(entity);
            OpeningReport { door, with, levels: whole_world.then_some([door_level, key_level]) }
        });
        let moves =
            trip.moves.iter().filter(|it| it.flight.is_some() || locate(it.from) != locate(it.to));
        Self {
            level: names.first().unwrap_or(&home),
            view: area.roles.view.to_string(),
            status: trip.route.status.to_string(),
            cost: trip.route.is_found().then(|| rounded(trip.route.cost)),
            path,
            levels: whole_world.then_some(names),
            moves: area.board.moves().map(|_| moves.map(report_move).collect()),
            opens: opens.collect(),
            approximate: trip.is_approximate,
            expanded: trip.route.expanded,
            why,
        }
    }
}

/// A cost to the six decimals that are printed.
pub fn rounded(cost: f64) -> f64 {
    (cost * 1e6).round() / 1e6
}

/// By how much `cost` is dearer than the shortest route, if it is: `4 (66.7%)`.
pub fn missed_by(cost: f64, shortest: f64) -> Option<String> {
    let excess = rounded(cost - shortest);
    let shown = if excess < 0.01 { excess } else { (excess * 1e3).round() / 1e3 };
    (excess > 0.0).then(|| match shortest > 0.0 {
        true => format!("{shown} ({:.1}%)", excess / shortest * 100.0),
        false => shown.to_string(),
    })
}
