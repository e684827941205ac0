//! Finding the walls by their names, and knowing when the names do not say.

use super::{
    catalog::{Catalog, Item, ItemId, Kind},
    detect::{Detector, Use},
    entities::Part,
    words::Word::*,
};
use crate::level::{LayerKind, View, names};

/// A guess about something that covers this much of a level is not worth the risk.
const MUCH: f64 = 0.02;

/// Whether a value shares its layer with one of `others`.
fn is_beside(catalog: &Catalog, value: ItemId, others: &[ItemId]) -> bool {
    matches!(catalog.items[value].kind, Kind::Value { layer, .. } if catalog.values_of(layer).any(|it| others.contains(&it.0)))
}

impl Detector<'_> {
    pub fn find_walls(&mut self) {
        let is_painted = |kind| kind != Kind::Entity;
        let layers = self.catalog.all().filter(|(_, it)| matches!(it.kind, Kind::Layer(_)));
        let (backdrops, layers): (Vec<_>, Vec<_>) =
            layers.partition(|it| it.1.words.meaning() == Decor);
        layers.into_iter().for_each(|(id, item)| self.find_in_layer(id, item));
        let has_wall_values = self
            .has_walls(|kind| matches!(kind, Kind::Value { .. } | Kind::Layer(LayerKind::IntGrid)));
        for (id, item) in self.catalog.all() {
            let is_wall = match item.kind {
                // Beside walls that are painted, the tiles that rules draw over them are only art.
                Kind::Tiles { by_rules: true, .. } if has_wall_values => item.words.has(&[Solid]),
                Kind::Tiles { .. } => true,
                Kind::Entity => item.words.is_wall_itself() || item.group.noun() == Solid,
                _ => continue,
            };
            match (self.uses[id].part, self.meaning(item)) {
                (None, Wall) if is_wall => self.suggest(id, Part::Wall),
                (None, Walkable | Way | Ladder | Empty | Hazard | Water | Decor) => {
                    self.suggest(id, Part::Other)
                }
                _ => {}
            }
        }
        if !self.has_walls(is_painted) {
            backdrops.into_iter().for_each(|(id, item)| self.find_in_layer(id, item));
        }
        // From the side, what entities rest on is solid, whatever it is called.
        if !self.has_walls(is_painted) {
            let unknown = self
                .catalog
                .all()
                .filter(|&(id, it)| self.uses[id].part.is_none() && self.meaning(it) == Unknown);
            let painted =
                unknown.filter(|(_, it)| matches!(it.kind, Kind::Value { number: 1.., .. }));
            let (bearing, others): (Vec<_>, Vec<_>) =
                painted.map(|it| it.0).partition(|&id| self.bears_weight(id));
            self.doubts.extend(others.into_iter().filter(|&id| {
                !bearing.is_empty()
                    && self.census.shares[id] >= MUCH
                    && is_beside(self.catalog, id, &bearing)
            }));
            bearing.into_iter().for_each(|id| self.suggest(id, Part::Wall));
        }
        // A few blocks to push about do not make an unnamed IntGrid layer harmless.
        if !self.has_walls(is_painted) {
            self.find_unnamed();
        }
        self.find_things();
    }

    fn find_in_layer(&mut self, layer: ItemId, item: &Item) {
        let is_side = self.view == View::Side;
        let is_ground = is_side && matches!(item.words.meaning(), Ground | Walkable);
        match item.kind {
            Kind::Layer(LayerKind::IntGrid) => {
                self.find_in_values(layer, item.words.meaning() == Wall)
            }
            Kind::Layer(LayerKind::AutoLayer) => {}
            _ if item.words.is_wall_itself() || is_ground && self.bears_weight(layer) => {
                self.suggest(layer, Part::Wall);
            }
            _ => {}
        }
    }

    fn find_in_values(&mut self, layer: ItemId, is_wall_layer: bool) {
        let Some((empty, _)) = self.catalog.values_of(layer).next_back() else {
            return;
        };
        let (values, is_side) = (self.painted(layer), self.view == View::Side);
        let is_named = |id: ItemId, word| self.catalog.items[id].name.to_lowercase().contains(word);
        let is_floor = |id| is_named(id, "floor");
        if let [(only, Walkable)] = values[..]
            && is_wall_layer
            && !(is_side && is_floor(only))
        {
            // Seen from the side, `Collisions[Floor]` is solid, and the player stands beside it.
            self.doubts.extend((is_floor(only) && self.holds_player(empty)).then_some(only));
            return self.suggest(empty, Part::Wall);
        }
        let names_wall = values.iter().any(|&(_, meaning)| meaning == Wall);
        let has_floor =
            values.iter().any(|&(id, _)| self.uses[id].is_floor) || self.uses[layer].is_floor;
        let mut has_wall = self.catalog.values_of(layer).count() == 1;
        for (id, meaning) in values {
            let is_underfoot = meaning == Ground
                || self.catalog.items[id].words.noun() == Way
                || meaning == Walkable && is_floor(id);
            let is_wall = match meaning {
                _ if self.uses[id].part.is_some() => Some(false),
                Wall => Some(true),
                _ if self.holds_player(id) && (names_wall || is_side) => Some(false),
                _ if is_underfoot && self.bears_weight(id) => Some(true),
                // A few tufts of grass are scenery.
                Ground
                    if is_side
                        && !is_wall_layer
                        && self.census.shares[id] < MUCH
                        && is_named(id, "grass") =>
                {
                    continue;
                }
                _ if is_underfoot && is_side && meaning != Way => Some(true),
                Unknown if names_wall && self.bears_weight(id) => Some(true),
                // `Collisions[Wall, Ground]` may be solid ground or a floor. The player tells which.
                Ground if is_wall_layer && names_wall => self.holds_player(empty).then_some(true),
                Thing | Ground | Unknown if is_wall_layer => Some(true),
                Thing if names_wall => Some(true),
                Unknown if names_wall && !has_floor && self.census.shares[id] >= MUCH => None,
                Thing | Ground | Unknown => continue,
                _ => Some(false),
            };
            has_wall |= is_wall == Some(true);
            match is_wall {
                _ if self.uses[id].part.is_some() => {}
                Some(true) if is_wall_layer => {}
                Some(true) => self.suggest(id, Part::Wall),
                Some(false) => self.suggest(id, Part::Other),
                None => self.doubts.extend(self.census.is_placed(id).then_some(id)),
            }
        }
        if is_wall_layer && has_wall && self.uses[layer].cost.is_none() {
            self.suggest(layer, Part::Wall);
        }
    }

    /// With no painted wall, whatever is painted might be one.
    fn find_unnamed(&mut self) {
        let has_floor = self.uses.iter().any(|it| it.is_floor);
        let has_wall_entities = self.has_walls(|_| true);
        let mut suspects = Vec::new();
        for (id, item) in self.catalog.all().filter(|&(id, _)| self.census.is_placed(id)) {
            let is_explained = |id: ItemId| self.uses[id] != Use::default();
            let order = match item.kind {
                _ if is_explained(id) || item.cell.is_some() => continue,
                Kind::Value { number: 0, .. } => continue,
                // Beside a floor value, the other values are void already.
                Kind::Value { layer, .. } => {
                    let is_floor = |(id, _)| {
                        let it: &Use = &self.uses[id];
                        it.is_floor
                    };
                    if is_explained(layer) || self.catalog.values_of(layer).any(is_floor) {
                        continue;
                    }
                    layer
                }
                Kind::Layer(LayerKind::IntGrid) if self.catalog.values_of(id).count() == 1 => id,
                _ if has_wall_entities => continue,
                Kind::Layer(LayerKind::Tiles) | Kind::Tiles { by_rules: false, .. } => usize::MAX,
                Kind::Entity if self.meaning(item) == Thing => usize::MAX,
                _ => continue,
            };
            match self.meaning(item) {
                Wall | Thing => suspects.push((order, 0, id)),
                Unknown => suspects.push((order, 1, id)),
                // Where a floor says where agents walk, grass is terrain on it.
                Ground if !has_floor => suspects.push((order, 2, id)),
                _ => {}
            }
        }
        suspects.sort_unstable();
        for alike in suspects.chunk_by(|a, b| a.0 == b.0) {
            self.doubts.extend(alike.iter().map(|it| it.2));
            // What is painted may as well be the floor, with the walls left empty.
            let empty = self.catalog.values_of(alike[0].0).next_back().map(|it| it.0);
            self.doubts.extend(empty.filter(|&id| self.census.is_placed(id)));
        }
    }

    /// From the top, houses and trees block. But where the only walls are entities that are called
    /// so, as in `StoneWall` beside `Tree`, the designer has said which entities block.
    fn find_things(&mut self) {
        let walls = self.catalog.all().filter(|&(id, _)| self.uses[id].part == Some(Part::Wall));
        let mut walls = walls.filter(|&(id, it)| self.counts(id, it.kind));
        let is_unseen =
            |item: &Item| item.words.has(&[Solid]) || names::key(&item.name).contains("invisible");
        if self.view == View::Side || !walls.any(|(_, it)| it.kind != Kind::Entity || is_unseen(it))
        {
            return;
        }
        for (id, item) in self.catalog.all().filter(|(_, it)| it.kind == Kind::Entity) {
            let is_stone = item.words.noun() == Ground && names::key(&item.name).ends_with("stone");
            let is_thing = item.words.noun() == Thing && item.words.meaning() == Thing;
            if self.uses[id].part.is_none()
                && (is_thing || is_stone && item.words.meaning() == Ground)
            {
                self.suggest(id, Part::Wall);
            }
        }
    }

    fn holds_player(&self, id: ItemId) -> bool {
        self.players_in(id) > 0
    }

    /// In a side view, whether entities rest on it and keep out of it.
    fn bears_weight(&self, id: ItemId) -> bool {
        let samples = self.census.samples.iter();
        let on = samples.clone().filter(|it| it.below().any(|below| below == id)).count();
        self.view == View::Side && on > 2 * samples.filter(|it| it.is_in(id)).count()
    }

    /// A layer or a value that is made for walls settles the matter even before it is painted.
    fn counts(&self, id: ItemId, kind: Kind) -> bool {
        self.census.is_placed(id) || !matches!(kind, Kind::Tiles { .. } | Kind::Entity)
    }

    fn has_walls(&self, of_kind: impl Fn(Kind) -> bool) -> bool {
        let is_wall = |id: ItemId| self.uses[id].part == Some(Part::Wall);
        self.catalog
            .all()
            .any(|(id, it)| is_wall(id) && of_kind(it.kind) && self.counts(id, it.kind))
    }
}
