//! Telling the user what was taken for what.

use super::{
    Placed, PlacedEntity, Roles,
    catalog::{self, Catalog, Value},
    error::list,
    source::{Mark, Source},
    words::{self, Word},
};

impl Roles {
    /// Short lines that say what was taken for wall, floor, player and goal, what terrain costs,
    /// and what was left walkable.
    pub fn summary(&self) -> Vec<String> {
        let names = |sources: &[Source]| sources.iter().map(Source::to_string).collect::<Vec<_>>();
        let mut costs: Vec<_> = self
            .costs
            .iter()
            .map(|(source, cost)| format!("{source} = {cost}"))
            .collect();
        costs.extend(
            self.rest
                .map(|terrain| format!("all other ground = {terrain}")),
        );
        let floor = match self.floor[..] {
            [] => "all that is no wall".to_owned(),
            _ => list(&names(&self.floor)),
        };
        let mut lines = vec![
            format!(
                "walls: {}",
                list(&[names(&self.walls), names(&self.blocked)].concat())
            ),
            format!("floor: {floor}"),
            format!("player: {}", list(&self.players)),
            format!("goal: {}", list(&self.goals)),
        ];
        for (label, names) in [("costs", &costs), ("left walkable", &self.left_walkable)] {
            lines.extend((!names.is_empty()).then(|| format!("{label}: {}", list(names))));
        }
        lines
    }

    /// The values that have no role, and all else that a user might expect to block but does not.
    pub(super) fn walkable_names(&self, catalog: &Catalog) -> Vec<String> {
        let might_block = |name: &str| {
            words::is_door(name) || matches!(words::meaning(name), Word::Thing | Word::Hazard)
        };
        let is_open = |layer, mark| {
            let effect = self.effect_on(layer, mark);
            !effect.wall && effect.cost.is_none()
        };
        let mut found = Vec::new();
        for layer in &catalog.layers {
            let is_floor =
                |value: &Value| self.effect_on(layer.name, Mark::Value(value.number)).floor;
            // Beside a floor value, one that is no floor is void.
            let has_floor = layer.values.iter().any(is_floor);
            let is_notable =
                |value: &&Value| !has_floor || is_floor(value) && might_block(value.name);
            let open = layer
                .values
                .iter()
                .filter(|value| is_open(layer.name, Mark::Value(value.number)));
            found.extend(open.filter(is_notable).map(Value::source));
        }
        let tags = catalog.tags.iter().filter(|name| might_block(name));
        let tags = tags.filter(|&name| {
            is_open(
                "",
                Mark::Tile {
                    tags: std::slice::from_ref(name),
                    auto: false,
                },
            )
        });
        found.extend(
            tags.map(|name| Source::tag(name))
                .filter(|tag| catalog.is_used(tag)),
        );
        let entities = catalog
            .entities
            .iter()
            .filter(|name| might_block(name) && is_open("", Mark::Entity(name)));
        found.extend(entities.map(|&name| Source::Entity(name.to_owned())));
        found.iter().map(Source::to_string).collect()
    }

    /// Notes which entities were taken for player and goal.
    pub(super) fn note_entities(&mut self, levels: &[Placed]) {
        self.players = names(levels.iter().filter_map(Placed::player_entity));
        self.goals = names(levels.iter().flat_map(Placed::goal_entities));
    }
}

fn names<'a>(entities: impl Iterator<Item = &'a PlacedEntity>) -> Vec<String> {
    catalog::distinct(entities, |entity| &entity.name)
        .iter()
        .map(|entity| entity.name.clone())
        .collect()
}
