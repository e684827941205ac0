//! Why there is no route, in words.

use super::{
    errands::Errands,
    planner::{Planner, Trip},
};
use crate::{
    grid::Coord,
    level::{
        Area, Board, EntityId, Key, Place,
        locks::{Gates, KeySet},
    },
    platform::{Jump, smallest_jumps_that},
    search::{Blocked, Options, Status, Why},
};

impl Area {
    /// A node of the grid as a person would write it. Its level is named if there are several.
    pub fn place(&self, node: Coord) -> Place {
        let found = self.locate(node);
        Place {
            level: found.filter(|_| self.levels.len() > 1).map(|(level, _)| level.name.clone()),
            node: found.map_or(node, |(_, local)| local),
        }
    }

    /// An entity and where it is, such as `Door at 3,4`.
    pub fn describe(&self, id: EntityId) -> String {
        let (level, entity) = self.entity(id);
        let level = (self.levels.len() > 1).then(|| level.name.clone());
        format!("{} at {}", entity.name, Place { level, node: entity.node })
    }

    /// What to say of a walkable node that the agent cannot use.
    pub(crate) fn too_narrow(&self) -> &'static str {
        if self.grid().rules().radius > 0.0 {
            "too narrow for the radius"
        } else {
            "too narrow for the body"
        }
    }

    /// Says what a door needs and where that lies: `behind` another door, or else out of reach.
    pub(crate) fn describe_lock(
        &self,
        door: EntityId,
        key: &Key,
        behind: Option<EntityId>,
    ) -> String {
        let needs = format!("{} needs {}", self.describe(door), key.name);
        match (key.holders.first().map(|&it| self.place(self.node_of(it))), behind) {
            (None, _) => format!("{needs}, which no entity within reach holds"),
            (Some(at), Some(other)) if other == door => {
                format!("{needs}, which lies at {at}, behind that door")
            }
            (Some(at), Some(other)) => {
                format!("{needs}, which lies at {at}, behind {}", self.describe(other))
            }
            (Some(at), None) => format!("{needs}, which lies at {at}, out of reach"),
        }
    }
}

impl Trip {
    /// Why this trip from `from` to `goals` has no route, if it has none: which key is missing, or
    /// which jump would do.
    pub fn why(&self, area: &Area, from: Coord, goals: &[Coord]) -> Option<String> {
        let Status::Unreachable(why) = self.route.status else {
            return None;
        };
        let graph = area.board.moves().filter(|_| why == Why::SealedOff);
        let (None, Some(graph)) = (&self.locked_out, graph) else {
            return self.locked_out.clone().or_else(|| {
                Some(match why {
                    Why::Start(Blocked::Narrow) => format!("the start is {}", area.too_narrow()),
                    Why::Goal(Blocked::Narrow) => format!("the goal is {}", area.too_narrow()),
                    Why::Start(_) if area.grid().is_usable(from) => {
                        "the start falls into a pit or a hazard".to_owned()
                    }
                    why => why.to_string(),
                })
            });
        };
        let reaches =
            |jump| Errands::new(Gates::on(area, area.board.with_jump(jump)), goals).gather(from).1;
        let now = graph.jump();
        // A higher jump is steeper, so one that has grown from the present one may fail under a roof.
        let grow = |least: Jump| {
            let grown =
                Jump { height: least.height.max(now.height), length: least.length.max(now.length) };
            if grown != now && reaches(grown) { grown } else { least }
        };
        let change = |it: &Jump| (it.height - now.height).abs() + (it.length - now.length).abs();
        let grown = smallest_jumps_that(reaches).into_iter().map(grow);
        Some(match grown.min_by(|a, b| change(a).total_cmp(&change(b))) {
            Some(jump) => format!("the goal is out of reach; a jump of {jump} would do"),
            None => format!("{why}, whatever the jump"),
        })
    }
}

/// `3,2 or 2,5`.
pub fn jumps_in_words(jumps: &[Jump]) -> String {
    Vec::from_iter(jumps.iter().map(Jump::to_string)).join(" or ")
}

/// Names the door in the way to `goals` that `held` does not open, its key, and what keeps one from
/// that. `open` has every door open. If no door is the cause, there is nothing to say.
pub fn explain_lock(
    planner: &mut Planner,
    open: &Board,
    area: &Area,
    held: &KeySet,
    from: Coord,
    goals: &[Coord],
) -> Option<String> {
    let mut first_shut = |goals: &[Coord]| {
        let trip = planner.route(open, from, goals, &Options::default());
        let doors = Errands::new(Gates::new(area), goals).doors_along(&trip).into_iter();
        let shut = doors.map(|door| &area.locks.doors[door]);
        let mut shut = Vec::from_iter(
            shut.filter_map(|door| Some((door, *door.needs.iter().find(|&&key| !held[key])?))),
        );
        // One that is passed through is more to blame than one that is passed by.
        let path = trip.route.path();
        shut.sort_by_key(|(door, _)| !door.cells.iter().any(|it| path.contains(&it.0)));
        shut.first().map(|&(door, key)| (door.entity, &area.locks.keys[key]))
    };
    let (door, key) = first_shut(goals)?;
    let behind = key.holders.first().and_then(|&holder| {
        let (level, entity) = area.entity(holder);
        first_shut(&area.approaches(level, entity))
    });
    Some(area.describe_lock(door, key, behind.map(|it| it.0)))
}
