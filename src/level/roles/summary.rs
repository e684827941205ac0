//! Telling the user what was taken for what.

use std::fmt;

use super::{
    Roles,
    catalog::{Item, Kind},
    detect::Use,
    entities::Part,
    words::Word::{Hazard, Thing, Water},
};
use crate::{
    grid::Cell,
    level::{View, names::list},
};

/// One line about what was taken for what, such as `walls: layer Walls`.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// What it is about.
    pub label: &'static str,
    /// The names.
    pub text: String,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.text)
    }
}

impl Roles {
    /// The view, the walls and the floor, and whatever else is placed and has a role or might be
    /// expected to.
    pub fn summary(&self) -> Vec<Summary> {
        let with_part = |part| self.names(|_, own| (own.part == Some(part)).then(String::new));
        let mut costs = self.names(|_, own| own.cost.map(|cost| format!(" = {cost}")));
        costs.extend(self.rest.map(|terrain| format!("all other ground = {terrain}")));
        let mut floor = self.names(|_, own| own.is_floor.then(String::new));
        if floor.is_empty() && self.view == View::Top {
            floor.push("all that is no wall".to_owned());
        }
        let lines = [
            ("view", vec![self.view.to_string()]),
            ("walls", with_part(Part::Wall)),
            ("floor", floor),
            ("hazards", with_part(Part::Hazard)),
            ("platforms", with_part(Part::Platform)),
            ("ladders", with_part(Part::Ladder)),
            ("costs", costs),
            ("doors", with_part(Part::Door)),
            (
                "left walkable",
                self.names(|item, own| self.is_left_open(item, own).then(String::new)),
            ),
        ];
        let lines =
            lines.into_iter().filter(|(label, names)| *label == "walls" || !names.is_empty());
        lines.map(|(label, names)| Summary { label, text: list(&names) }).collect()
    }

    /// The placed items for which `note` has something to add to the name.
    fn names(&self, note: impl Fn(&Item, Use) -> Option<String>) -> Vec<String> {
        let placed = self.catalog().all().filter(|&(id, _)| self.inventory.census.is_placed(id));
        let names = placed.filter_map(|(id, item)| {
            let mut own = self.uses[id];
            own.part = own.part.or((self.own_cell(id) == Some(Cell::Wall)).then_some(Part::Wall));
            let note = note(item, own)?;
            // A tag's two items are told as one where they are treated alike.
            let twin = match item.kind {
                Kind::Tiles { by_rules, .. } => {
                    if by_rules {
                        id - 1
                    } else {
                        id + 1
                    }
                }
                _ => return Some(format!("{item}{note}")),
            };
            let name = format!("{item}{note}");
            let is_alike = Use { is_given: own.is_given, ..self.uses[twin] } == own;
            Some(name.split_once(' ').filter(|_| is_alike).map_or(&*name, |it| it.1).to_owned())
        });
        let mut names = Vec::from_iter(names);
        names.dedup();
        names
    }

    /// Whether it is a value with no role, or something else that one might expect to block.
    fn is_left_open(&self, item: &Item, own: Use) -> bool {
        let might_block = matches!(item.words.meaning(), Thing | Hazard | Water);
        let (layer, is_notable) = match item.kind {
            Kind::Value { number: 0, .. } => return false,
            Kind::Value { layer, .. } => {
                // Beside a floor value, one that is no floor is void.
                let mut values = self.catalog().values_of(layer).map(|it| it.0).chain([layer]);
                let has_floor = values.any(|id| self.uses[id].is_floor);
                (self.uses[layer], item.cell.is_none() && !has_floor)
            }
            _ => (Use::default(), might_block),
        };
        let part = own.part.or(layer.part).unwrap_or_default();
        is_notable && part == Part::Other && own.cost.or(layer.cost).is_none()
    }
}
