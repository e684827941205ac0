//! From a level's floor and wall layers to its array of nodes, between its markers.

use std::{collections::HashMap, ops::Range};

use glam::{I64Vec2, IVec2};

use super::{
    Entity, Layer, LayerKind, Level, LevelError, Project, PxRect, Terrain, View,
    lattice::Lattice,
    roles::{Kind, Part, Roles, Use},
};
use crate::grid::{Cell, Coord, Cost, Grid, Rules};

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
        let mut stack = Stack {
            nodes: vec![Paint::default(); lattice.size.element_product() as usize],
            lattice,
            roles,
            has_floor: false,
            painted: Vec::new(),
        };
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
        let walled = wall_entities
            .into_iter()
            .flat_map(|rect| lattice.overlapped(rect));
        for node in walled.filter(|node| node.clamp_to(bounds.0, bounds.1) == *node) {
            let cell = &mut cells[(node.y * lattice.size.x + node.x) as usize];
            beneath
                .entry(node)
                .or_insert(std::mem::replace(cell, Cell::Wall));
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
    let whole = (
        Coord::default(),
        Coord::new(lattice.size.x - 1, lattice.size.y - 1),
    );
    let marker = |which| {
        let entity = level
            .entities()
            .find(|it| roles.part(&it.name) == Part::Marker(which))?;
        Some(
            lattice
                .node_at(entity.rect.centre())
                .clamp_to(whole.0, whole.1),
        )
    };
    marker(0).zip(marker(1)).map_or(whole, |(a, b)| {
        (
            Coord::new(a.x.min(b.x), a.y.min(b.y)),
            Coord::new(a.x.max(b.x), a.y.max(b.y)),
        )
    })
}

/// What fills a node. Where two meet, the later in this list stays.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Fill {
    #[default]
    Open,
    Platform,
    Ladder,
    Hazard,
    /// A platform seen from the top.
    Bridge,
    Void,
    Wall,
}

/// What has been laid on a node.
#[derive(Clone, Copy, Default, PartialEq)]
struct Paint {
    fill: Fill,
    is_floor: bool,
    cost: Option<Cost>,
}

impl Paint {
    fn of(used: Use, view: View) -> Self {
        let fill = match (used.part, view) {
            (Some(Part::Wall), _) => Fill::Wall,
            (Some(Part::Hazard), _) => Fill::Hazard,
            (Some(Part::Platform), View::Top) => Fill::Bridge,
            (Some(Part::Platform), View::Side) => Fill::Platform,
            (Some(Part::Ladder), View::Side) => Fill::Ladder,
            _ => Fill::Open,
        };
        Self {
            fill,
            is_floor: used.is_floor,
            cost: used.cost,
        }
    }

    /// A cell of a grid, unless the settings make something else of it.
    fn or_cell(self, cell: Cell) -> Self {
        let fill = match cell {
            _ if self.fill != Fill::Open => self.fill,
            Cell::Platform(_) => Fill::Platform,
            Cell::Ladder(_) => Fill::Ladder,
            _ if self.cost.is_some() => Fill::Open,
            Cell::Floor(_) => Fill::Open,
            Cell::Hazard => Fill::Hazard,
            Cell::Void => Fill::Void,
            Cell::Wall => Fill::Wall,
        };
        Self {
            fill,
            cost: self.cost.or(cell.cost()),
            ..self
        }
    }

    #[inline]
    fn add(&mut self, above: Self) {
        self.fill = self.fill.max(above.fill);
        self.is_floor |= above.is_floor;
        self.cost = above.cost.or(self.cost);
    }
}

/// The layers that have been laid so far.
struct Stack<'a> {
    nodes: Vec<Paint>,
    lattice: Lattice,
    roles: &'a Roles,
    has_floor: bool,
    painted: Vec<(Entity, Part)>,
}

impl Stack<'_> {
    fn lay_values(&mut self, layer: &Layer) {
        let (roles, catalog) = (self.roles, self.roles.catalog());
        let paint_of = |number: i32| {
            let item = catalog.value(layer, number);
            let used = roles.combined((number != 0).then_some(layer.def), item);
            let paint = Paint::of(used, roles.view);
            let cell = item.and_then(|item| roles.own_cell(item));
            (
                cell.map_or(paint, |cell| paint.or_cell(cell)),
                used.part.filter(|it| it.is_placed()),
            )
        };
        let mut known = [None; 256];
        let is_aligned =
            layer.grid_size == self.lattice.node_size && layer.offset == self.lattice.shift;
        let width = self.lattice.size.x as usize;
        for (y, numbers) in layer.values.chunks(layer.cells.x as usize).enumerate() {
            for (x, &number) in numbers.iter().enumerate() {
                let (paint, part) = (known.get_mut(number as usize)).map_or_else(
                    || paint_of(number),
                    |it| *it.get_or_insert_with(|| paint_of(number)),
                );
                let rect = || layer.cell_rect(I64Vec2::new(x as i64, y as i64));
                if let Some(part) = part {
                    self.note(
                        catalog.value(layer, number).unwrap_or(layer.def),
                        part,
                        rect(),
                    );
                }
                // In the usual case, a cell is a node.
                match self.nodes.get_mut(y * width + x) {
                    Some(node) if is_aligned && x < width => {
                        node.add(paint);
                        self.has_floor |= paint.is_floor;
                    }
                    _ if paint != Paint::default() => self.lay(rect(), paint),
                    _ => {}
                }
            }
        }
    }

    fn lay_tiles(&mut self, layer: &Layer, kind: LayerKind) {
        // An IntGrid layer is its values. The tiles that its rules place count only by their tags.
        let own_layer = (kind != LayerKind::IntGrid).then_some(layer.def);
        let plain = (self.roles.combined(own_layer, []), layer.def);
        let marked = self
            .roles
            .catalog()
            .tiles(layer)
            .take_while(|_| !layer.tiles.is_empty());
        let marked = marked.map(|(tile, items)| {
            let items = Vec::from_iter(items);
            (
                tile,
                (
                    self.roles.combined(own_layer, items.iter().copied()),
                    items[0],
                ),
            )
        });
        let marked = HashMap::<_, _>::from_iter(marked.filter(|(_, (used, _))| *used != plain.0));
        if marked.is_empty() && plain.0 == Use::default() {
            return;
        }
        for tile in &layer.tiles {
            let (used, item) = marked.get(&tile.id).copied().unwrap_or(plain);
            self.lay(layer.tile_rect(tile), Paint::of(used, self.roles.view));
            if let Some(part) = used.part.filter(|part| part.is_placed()) {
                self.note(item, part, layer.tile_rect(tile));
            }
        }
    }

    /// Lets a cell or a tile stand in for an entity.
    #[cold]
    fn note(&mut self, item: usize, part: Part, rect: PxRect) {
        let item = &self.roles.catalog().items[item];
        let is_unnamed = item.name.is_empty() && matches!(item.kind, Kind::Value { .. });
        let name = if is_unnamed { &item.flag } else { &item.name }.clone();
        self.painted.push((
            Entity {
                name,
                rect,
                ..Entity::default()
            },
            part,
        ));
    }

    /// A wall or a hazard takes every node that it overlaps. Floor and cost go by a node's centre.
    fn lay(&mut self, rect: PxRect, paint: Paint) {
        self.has_floor |= paint.is_floor;
        if paint.fill != Fill::Open {
            self.each(
                self.lattice.overlapped_spans(rect),
                Paint {
                    fill: paint.fill,
                    ..Paint::default()
                },
            );
        }
        if paint.is_floor || paint.cost.is_some() {
            self.each(self.lattice.centred_spans(rect), paint);
        }
    }

    fn each(&mut self, [columns, rows]: [Range<i32>; 2], paint: Paint) {
        for y in rows {
            let row = &mut self.nodes[(y * self.lattice.size.x) as usize..];
            columns.clone().for_each(|x| row[x as usize].add(paint));
        }
    }

    /// What the layers come to. Nodes outside the markers are void.
    fn cells(&self, (min, max): (Coord, Coord)) -> Vec<Cell> {
        let plain = match self.roles.rest.unwrap_or(Terrain::Cost(Cost::ONE)) {
            Terrain::Cost(cost) => Cell::Floor(cost),
            Terrain::Wall => Cell::Wall,
        };
        let cell = |node: &Paint| match node.fill {
            Fill::Wall => Cell::Wall,
            Fill::Hazard => Cell::Hazard,
            Fill::Void => Cell::Void,
            Fill::Open if self.has_floor && !node.is_floor => Cell::Void,
            Fill::Open | Fill::Bridge => node.cost.map_or(plain, Cell::Floor),
            Fill::Platform => Cell::Platform(node.cost.unwrap_or(Cost::ONE)),
            Fill::Ladder => Cell::Ladder(node.cost.unwrap_or(Cost::ONE)),
        };
        let mut cells = vec![Cell::Void; self.nodes.len()];
        let IVec2 { x: width, .. } = self.lattice.size;
        for y in min.y..=max.y {
            let row = (y * width + min.x) as usize..=(y * width + max.x) as usize;
            (cells[row.clone()].iter_mut().zip(&self.nodes[row]))
                .for_each(|(to, node)| *to = cell(node));
        }
        cells
    }
}
