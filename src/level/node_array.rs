//! From a level's floor and wall layers to its array of nodes, between its markers.

use std::collections::HashMap;

use super::{
    Entity, Level, LevelError, Project,
    lattice::Lattice,
    paint::Paint,
    roles::{Part, Roles},
    wall_layers::Stack,
};
use crate::grid::{Cell, Coord, Grid, Rules};

/// One level, cut into nodes.
#[derive(Debug)]
pub(crate) struct NodeArray {
    pub lattice: Lattice,
    pub grid: Grid,
    /// The first and the last node between the markers.
    pub bounds: (Coord, Coord),
    /// What lies under each node that an entity walls off.
    pub beneath: HashMap<Coord, Cell>,
    /// The painted cells that play an entity's part, such as a value named `Goal`.
    pub painted: Vec<(Entity, Part)>,
}

impl NodeArray {
    pub fn new(project: &Project, level: &Level, roles: &Roles) -> Result<Self, LevelError> {
        level.validate(project)?;
        let lattice = Lattice::new(project, level, roles)?;
        let mut stack = Stack::new(lattice, roles);
        // From the bottom up, so that the top layer's cost wins.
        let mut wall_entities = Vec::new();
        for layer in level.layers.iter().rev() {
            stack.lay_values(layer);
            stack.lay_tiles(layer, project.layers[layer.def].kind);
            for entity in &layer.entities {
                let used = roles.combined(Some(layer.def), [roles.catalog().entity(&entity.name)]);
                match used.part {
                    Some(Part::Wall) => wall_entities.push(entity.rect),
                    _ => stack.lay(entity.rect, Paint::of(used, roles.view)),
                }
            }
        }

        let bounds = between_markers(level, roles, lattice);
        let mut cells = stack.cells(bounds);
        let mut beneath = HashMap::new();
        let walled = wall_entities.into_iter().flat_map(|rect| lattice.overlapped(rect));
        for node in walled.filter(|node| node.clamp_to(bounds.0, bounds.1) == *node) {
            let cell = &mut cells[(node.y * lattice.size.x + node.x) as usize];
            beneath.entry(node).or_insert(std::mem::replace(cell, Cell::Wall));
        }
        let grid = Grid::new(lattice.size.x, lattice.size.y, cells, Rules::default());
        Ok(Self {
            grid: grid.map_err(|source| LevelError::too_large(&level.name, source))?,
            lattice,
            bounds,
            beneath,
            painted: stack.painted,
        })
    }
}

/// The rectangle between `BottomLeft` and `TopRight`, or the whole level.
fn between_markers(level: &Level, roles: &Roles, lattice: Lattice) -> (Coord, Coord) {
    let whole = (Coord::default(), Coord::new(lattice.size.x - 1, lattice.size.y - 1));
    let marker = |which| {
        let entity = level.entities().find(|it| roles.part(&it.name) == Part::Marker(which))?;
        Some(lattice.node_at(entity.rect.centre()).clamp_to(whole.0, whole.1))
    };
    marker(0).zip(marker(1)).map_or(whole, |(a, b)| {
        (Coord::new(a.x.min(b.x), a.y.min(b.y)), Coord::new(a.x.max(b.x), a.y.max(b.y)))
    })
}
