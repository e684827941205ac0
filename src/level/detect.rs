//! Finding walls and floors by their names, and knowing when the names do not say.

use bevy::math::I64Vec2;
use bevy_ecs_ldtk::ldtk::Type;

use super::{
    catalog::{Catalog, Layer, Value},
    find,
    placed::PxRect,
    source::Source,
    suspects::Suspects,
    words::{self, Word, meaning},
};

/// What the names say about walls.
#[derive(Default)]
pub(super) struct Walls {
    pub walls: Vec<Source>,
    /// Exceptions within a layer of walls, such as its ladders.
    pub openings: Vec<Source>,
    /// What the user must choose among. It is empty when the names settle the matter.
    pub doubts: Vec<Source>,
}

/// The layers and values named as floor. `priced` is whatever the settings give a cost.
pub(super) fn floor(catalog: &Catalog, priced: &[Source]) -> Vec<Source> {
    let mut floor = Vec::new();
    for layer in &catalog.layers {
        if matches!(layer.kind, Type::IntGrid | Type::Tiles) && words::is_floor(layer.name) {
            floor.push(layer.source());
        } else if layer.values.iter().any(|value| words::is_floor(value.name)) {
            // A cell holds one value, so a door or a road on this layer cannot have floor under it.
            let is_footing = |value: &&Value| {
                matches!(
                    meaning(value.name),
                    Word::Walkable | Word::Way | Word::Ground
                ) || priced.contains(&value.source())
            };
            floor.extend(layer.values.iter().filter(is_footing).map(Value::source));
        }
    }
    floor
}

/// The walls. Nothing in `priced` is one, since the user has said what it costs to enter.
pub(super) fn walls(catalog: &Catalog, floor: &[Source], priced: &[Source]) -> Walls {
    let mut found = Walls::default();
    for layer in &catalog.layers {
        match layer.kind {
            Type::IntGrid => found.add_int_grid(catalog, layer, priced),
            Type::Tiles | Type::Entities if words::is_wall_itself(layer.name) => {
                found.walls.push(layer.source());
            }
            _ => {}
        }
    }
    let has_wall_layer = !found.walls.is_empty();
    let mut sort = |name, source, is_wall| {
        if is_wall && catalog.is_used(&source) {
            found.walls.push(source);
        } else if words::is_passable(name) || words::is_marker(name) {
            found.openings.push(source);
        }
    };
    for &name in &catalog.tags {
        sort(name, Source::tag(name), meaning(name) == Word::Wall);
    }
    for &name in &catalog.entities {
        sort(
            name,
            Source::Entity(name.to_owned()),
            words::is_wall_itself(name),
        );
    }

    // A few blocks to push about do not make an unnamed IntGrid layer harmless.
    if !has_wall_layer
        && found
            .walls
            .iter()
            .all(|wall| matches!(wall, Source::Entity(_)))
    {
        let suspects = Suspects {
            catalog,
            floor,
            priced,
        };
        found.doubts = suspects.values();
        if found.walls.is_empty() {
            found.doubts.extend(suspects.art());
        }
    }
    if !found.doubts.is_empty() {
        found.doubts.extend(found.walls.iter().cloned());
    }
    let is_priced = |source: &Source| priced.iter().any(|other| other.flag() == source.flag());
    found.walls.retain(|wall| !is_priced(wall));
    found.openings.extend_from_slice(priced);
    found
}

impl Walls {
    fn add_int_grid(&mut self, catalog: &Catalog, layer: &Layer, priced: &[Source]) {
        let is_wall = |value: &Value| match meaning(value.name) {
            Word::Wall => true,
            _ => meaning(value.group) == Word::Wall && !words::is_passable(value.name),
        };
        let has_wall = layer.values.iter().any(is_wall);
        let meaning_is = |word| move |value: &&Value| meaning(value.name) == word;

        if meaning(layer.name) != Word::Wall {
            let things = layer
                .values
                .iter()
                .filter(|_| has_wall)
                .filter(meaning_is(Word::Thing));
            let walls = layer.values.iter().filter(|value| is_wall(value));
            self.walls.extend(
                walls
                    .chain(things.filter(|v| !is_wall(v)))
                    .map(Value::source),
            );
            return;
        }
        if let [only] = &layer.values[..]
            && meaning(only.name) == Word::Walkable
        {
            // Seen from the side, `Collisions[Floor]` is solid, and the player stands beside it.
            if words::key(only.name) == "floor" && under_players(catalog, layer).contains(&0) {
                self.doubts.push(only.source());
            }
            self.walls.push(Source::empty_cells(layer.name));
            return;
        }
        let passable: Vec<_> = layer
            .values
            .iter()
            .filter(|v| words::is_passable(v.name))
            .collect();
        if !passable.is_empty() && passable.len() == layer.values.len() {
            return;
        }
        self.openings
            .extend(passable.into_iter().map(Value::source));

        // `Collisions[Wall, Ground]` is solid ground from the side and a floor from above.
        // Where the player stands tells which.
        let is_ground = |value: &&Value| {
            meaning(value.name) == Word::Ground && !priced.contains(&value.source())
        };
        let grounds: Vec<_> = layer
            .values
            .iter()
            .filter(|_| has_wall)
            .filter(is_ground)
            .collect();
        if !grounds.is_empty() {
            let underfoot = under_players(catalog, layer);
            let sources = grounds.iter().map(|ground| ground.source());
            if grounds
                .iter()
                .any(|ground| underfoot.contains(&ground.number))
            {
                self.openings.extend(sources);
            } else if !underfoot.contains(&0) {
                self.doubts
                    .extend(sources.filter(|ground| catalog.is_used(ground)));
            }
        }
        let named = layer
            .values
            .iter()
            .filter(|value| is_wall(value))
            .map(Value::source);
        self.walls.extend(named.filter(|_| !self.doubts.is_empty()));
        self.walls.push(layer.source());
    }
}

/// The values of `layer` on which a player stands, in any level.
fn under_players(catalog: &Catalog, layer: &Layer) -> Vec<i32> {
    let names: Vec<_> = catalog
        .entities
        .iter()
        .filter(|name| words::is_player(name))
        .collect();
    let under_player = |level| {
        let cells = find::layers(level)
            .iter()
            .find(|cells| cells.identifier == layer.name)?;
        let (on, player) = find::entities(level).find(|(_, e)| names.contains(&&&*e.identifier))?;
        let offset = I64Vec2::new(
            cells.px_total_offset_x.into(),
            cells.px_total_offset_y.into(),
        );
        let cell = (PxRect::of_entity(on, player).centre() - offset)
            .div_euclid(I64Vec2::splat(cells.grid_size.max(1).into()));
        let index = cell
            .y
            .checked_mul(cells.c_wid.into())?
            .checked_add(cell.x)?;
        cells
            .int_grid_csv
            .get(usize::try_from(index).ok()?)
            .copied()
    };
    find::levels(catalog.json)
        .filter_map(under_player)
        .collect()
}
