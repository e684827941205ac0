use bevy_ecs_ldtk::ldtk::{LdtkJson, Level};

use super::{
    LevelError, Placed, Roles, Settings, find,
    layout::{self, EntityIndex, Site},
    raster,
};
use crate::grid::{Cell, Coord, Grid};

/// One level or several, as one grid.
///
/// Levels that join are stitched together. Those that do not lie apart with void between them, so
/// only a teleporter leads from one to the other.
#[derive(Debug, Clone)]
pub struct Area {
    /// The nodes, with the rules, the teleporters and the bounds.
    pub grid: Grid,
    /// The levels, in the editor's order.
    pub levels: Vec<Placed>,
    /// What was taken for wall, floor, player and goal.
    pub roles: Roles,
}

impl Area {
    /// Reads one level. Its nodes are the grid's.
    pub fn level(json: &LdtkJson, level: &Level, settings: &Settings) -> Result<Self, LevelError> {
        let site = layout::sites(json)
            .into_iter()
            .find(|site| site.level.iid == level.iid);
        let mut site = site.unwrap_or(Site::alone(level));
        site.level = level;
        Self::read(json, &[site], Roles::new(json, settings)?, settings)
    }

    /// Reads every level of the world that holds `level`.
    pub fn world(json: &LdtkJson, level: &Level, settings: &Settings) -> Result<Self, LevelError> {
        let world = find::world_of(json, level).as_ptr_range();
        let mut sites = layout::sites(json);
        sites.retain(|site| world.contains(&std::ptr::from_ref(site.level)));
        if sites.is_empty() {
            sites.push(Site::alone(level));
        }
        Self::read(json, &sites, Roles::new(json, settings)?, settings)
    }

    /// Reads `levels` and all that seams and teleporters lead to or from, in any world.
    pub fn linked(
        json: &LdtkJson,
        levels: &[&Level],
        settings: &Settings,
    ) -> Result<Self, LevelError> {
        let roles = Roles::new(json, settings)?;
        let is_wanted = |site: &Site| levels.iter().any(|level| level.iid == site.level.iid);
        let mut sets = layout::linked(&layout::sites(json), roles.node_size);
        sets.retain(|set| set.iter().any(is_wanted));
        Self::read(json, &sets.concat(), roles, settings)
    }

    pub(super) fn read(
        json: &LdtkJson,
        sites: &[Site],
        mut roles: Roles,
        settings: &Settings,
    ) -> Result<Self, LevelError> {
        let place = |site: &Site| Placed::new(site.level, roles.node_size, site.world_px());
        let mut levels = sites.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        let first = levels.first().ok_or(LevelError::NoLevels)?.name.clone();
        let too_large = |source| LevelError::TooLarge {
            what: format!("the world of {first}"),
            source,
        };
        let size = layout::pack(sites, &mut levels, roles.node_size);
        Grid::check_size(size.x as u64, size.y as u64).map_err(too_large)?;

        let mut cells = vec![Cell::Void; size.element_product() as usize];
        for (site, placed) in sites.iter().zip(&levels) {
            raster::draw(
                json,
                site.level,
                placed,
                &roles,
                &mut cells,
                size.x as usize,
            );
        }
        let mut grid =
            Grid::new(size.x as i32, size.y as i32, cells, settings.rules()).map_err(too_large)?;
        for level in &levels {
            grid.add_bounds(level.to_grid(level.bounds.0), level.to_grid(level.bounds.1));
        }
        let node = |(level, entity): EntityIndex| {
            levels[level]
                .try_to_grid(levels[level].entities[entity].node)
                .ok()
        };
        for (from, to) in layout::teleporters(sites) {
            if let Some((from, to)) = node(from).zip(node(to)) {
                grid.add_teleporter(from, to);
            }
        }
        roles.note_entities(&levels);
        Ok(Self {
            grid,
            levels,
            roles,
        })
    }

    /// The level with this iid.
    pub fn find(&self, iid: &str) -> Option<&Placed> {
        self.levels.iter().find(|level| level.iid == iid)
    }

    /// The level that holds a node of the grid, and which of its nodes that is.
    pub fn locate(&self, in_grid: Coord) -> Option<(&Placed, Coord)> {
        self.levels
            .iter()
            .find_map(|level| Some((level, level.to_local(in_grid)?)))
    }
}
