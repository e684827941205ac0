//! Finding floors, hazards and the parts of entities by their names.

use super::{
    catalog::{Catalog, Item, ItemId, Kind},
    census::Census,
    entities::Part,
    words::Word::{self, *},
};
use crate::level::{LayerKind, View, names};

/// What is known of one item.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Use {
    /// With none, it has its layer's part.
    pub part: Option<Part>,
    pub is_floor: bool,
    pub cost: Option<crate::grid::Cost>,
    /// Whether the settings name it, so that detection leaves it alone.
    pub is_given: bool,
}

pub struct Detector<'a> {
    pub catalog: &'a Catalog,
    pub census: &'a Census,
    pub view: View,
    pub uses: Vec<Use>,
    /// What the user must choose among, unless the settings name the walls.
    pub doubts: Vec<ItemId>,
}

/// Whether the name is just `Floor` or `Walkable`.
fn is_floor(item: &Item) -> bool {
    matches!(names::key(&item.name).as_str(), "floor" | "walkable")
}

impl Detector<'_> {
    /// A value's name outranks its group's, unless it names only a material.
    pub fn meaning(&self, item: &Item) -> Word {
        let layer = match item.kind {
            Kind::Value { layer, .. } => self.catalog.items[layer].words.meaning(),
            _ => Unknown,
        };
        match (item.words.meaning(), item.group.meaning(), layer) {
            (Unknown | Ground | Thing, group, _) if group != Unknown => group,
            (Unknown, _, Hazard | Water | Ladder | Platform | Way | Thing) => layer,
            (Unknown, _, Ground) if item.name.is_empty() => Ground,
            (own, ..) => own,
        }
    }

    pub fn painted(&self, layer: ItemId) -> Vec<(ItemId, Word)> {
        let values = self.catalog.values_of(layer).filter(|(_, it)| it.cell.is_none());
        let painted = values.filter(|(_, it)| !matches!(it.kind, Kind::Value { number: 0, .. }));
        painted.map(|(id, item)| (id, self.meaning(item))).collect()
    }

    pub fn suggest(&mut self, id: ItemId, part: Part) {
        let known = &mut self.uses[id];
        if !known.is_given {
            known.part = Some(part);
        }
    }

    pub fn players_in(&self, id: ItemId) -> usize {
        let is_player = |entity: ItemId| matches!(self.uses[entity].part, Some(Part::Player(_)));
        self.census.samples.iter().filter(|it| is_player(it.entity) && it.is_in(id)).count()
    }

    /// Finds the parts that entities play, and the hazards, ladders and platforms.
    pub fn find_parts(&mut self) {
        let is_side = self.view == View::Side;
        // Entities are last in the catalog, and go first: where the players are is a clue to the rest.
        for (id, item) in self.catalog.all().rev().filter(|(_, item)| item.cell.is_none()) {
            let (meaning, is_entity) = (self.meaning(item), item.kind == Kind::Entity);
            let is_priced = |id: ItemId| self.uses[id].cost.is_some();
            let (is_decor, is_priced) = match item.kind {
                Kind::Value { number: 0, .. }
                | Kind::Layer(LayerKind::IntGrid | LayerKind::AutoLayer) => continue,
                Kind::Value { layer, .. } => (
                    self.catalog.items[layer].words.has(&[Decor]),
                    is_priced(id) || is_priced(layer),
                ),
                // A sea is often painted under the whole level.
                Kind::Layer(_) => (meaning == Water || item.words.noun() != meaning, is_priced(id)),
                Kind::Entity => (
                    item.words.noun() != meaning || item.words.has(&[Pickup, Enemy]),
                    is_priced(id),
                ),
                Kind::Tiles { .. } => (false, is_priced(id)),
            };
            let part = match meaning {
                _ if is_entity && Part::named(item) != Part::Other => Part::named(item),
                _ if is_decor => continue,
                Ladder | Water if is_side => Part::Ladder,
                // A hole that the players start in is a shaft.
                Hazard if self.players_in(id) > 1 => Part::Other,
                Hazard | Water if !is_priced => Part::Hazard,
                Platform => Part::Platform,
                _ if is_priced => Part::Other,
                _ => continue,
            };
            self.suggest(id, part);
        }
        // Where no entity is the player or a goal, a painted value may be.
        let is_like = |a: Part, b: Part| std::mem::discriminant(&a) == std::mem::discriminant(&b);
        for wanted in [Part::Player(0), Part::Goal(0)] {
            let plays = |id: ItemId| self.uses[id].part.is_some_and(|it| is_like(it, wanted));
            let is_taken = self.catalog.all().any(|(id, _)| plays(id) && self.census.is_placed(id));
            let values = self.catalog.all().filter(|(_, it)| matches!(it.kind, Kind::Value { .. }));
            for (id, item) in values.filter(|(_, it)| !is_taken && is_like(Part::named(it), wanted))
            {
                self.suggest(id, Part::named(item));
            }
        }
    }

    /// From the top, a layer or a value named as floor is all that can be walked on.
    pub fn find_floor(&mut self) {
        for (layer, item) in self.catalog.all().filter(|_| self.view == View::Top) {
            let Kind::Layer(LayerKind::IntGrid | LayerKind::Tiles) = item.kind else {
                continue;
            };
            let values = self.painted(layer);
            if is_floor(item) {
                self.uses[layer].is_floor = true;
            } else if values.iter().any(|&(id, _)| is_floor(&self.catalog.items[id])) {
                // A cell holds one value, so a door or a road on this layer cannot have floor under it.
                for (id, meaning) in values {
                    let is_footing = matches!(meaning, Walkable | Way | Ground | Ladder | Platform);
                    self.uses[id].is_floor = is_footing || self.uses[id].cost.is_some();
                }
            }
        }
    }
}
