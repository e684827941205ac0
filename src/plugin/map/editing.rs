//! Building walls and changing terrain while the game runs.

use std::sync::Arc;

use super::{
    edits::{Edit, EditError, Ground},
    nav_map::NavMap,
};
use crate::{
    grid::{Coord, Cost},
    level::Place,
};

/// Each `place` is a `&Spot`, a `("Level", node)` or, while only one level is spawned, a plain node.
/// The level need not be in play, nor the map have been read yet.
impl NavMap {
    /// Builds a wall, or clears one.
    pub fn set_wall(&mut self, place: impl Into<Place>, wall: bool) -> Result<(), EditError> {
        self.edit([(place.into(), Some(if wall { Ground::Wall } else { Ground::Clear }))])
    }

    /// Makes a node floor of this cost.
    pub fn set_cost(&mut self, place: impl Into<Place>, cost: Cost) -> Result<(), EditError> {
        self.edit([(place.into(), Some(Ground::Cost(cost)))])
    }

    /// Puts a node back as the level has it.
    pub fn undo(&mut self, place: impl Into<Place>) -> Result<(), EditError> {
        self.edit([(place.into(), None)])
    }

    /// Makes many edits at once, such as those of a saved game. If one is refused, none is made.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), EditError> {
        let split =
            |Edit { level, node, ground }| (Place { level: Some(level), node }, Some(ground));
        self.edit(edits.into_iter().map(split))
    }

    /// The edits in force, in all levels.
    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.overlay.edits.by_level.iter().filter_map(|((iid, node), &ground)| {
            let number = self.data.levels.iter().position(|level| *level.iid == **iid)?;
            let level = &self.data.levels[number];
            let is_unique = self.data.levels.iter().filter(|it| it.name == level.name).count() == 1;
            let level = match is_unique {
                true => level.name.clone(),
                false => format!("{}/{}", self.data.worlds[level.world].name, level.name),
            };
            Some(Edit { level, node: *node, ground })
        })
    }

    /// The edits that make a difference to the [grid](Self::grid), by its nodes.
    pub fn grid_edits(&self) -> impl Iterator<Item = (Coord, Ground)> {
        let differs = |&(node, _): &(Coord, Ground)| {
            self.shared().is_some_and(|grid| {
                grid.cell(&self.overlay, node, |_, _| false) != grid.original(node)
            })
        };
        self.overlay.edits.in_grid.iter().map(|(&node, &ground)| (node, ground)).filter(differs)
    }

    /// Undoes every edit.
    pub fn clear_edits(&mut self) {
        let edits = std::mem::take(&mut self.overlay.edits);
        self.refresh(&Vec::from_iter(edits.in_grid.into_keys()), false);
    }

    fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (Place, Option<Ground>)>,
    ) -> Result<(), EditError> {
        let checked = edits.into_iter().map(|(place, ground)| {
            let (iid, in_grid) = self.resolve(&place)?;
            let is_floor = in_grid
                .zip(self.shared())
                .is_some_and(|(node, grid)| grid.original(node).is_walkable());
            // Clearing a wall that an edit built leaves no trace.
            Ok(((iid, place.node), ground.filter(|&it| it != Ground::Clear || !is_floor)))
        });
        let mut nodes = Vec::new();
        for (key, ground) in checked.collect::<Result<Vec<_>, EditError>>()? {
            nodes.extend(self.overlay.edits.set(&self.frames, key, ground));
        }
        self.refresh(&nodes, false);
        Ok(())
    }

    /// The iid of a place's level, and its node of the grid if that holds the level.
    fn resolve(&self, place: &Place) -> Result<(Arc<str>, Option<Coord>), EditError> {
        let mut spawned =
            self.frames.iter().filter(|frame| frame.is_spawned).map(|frame| &*frame.iid);
        let iid = match (&place.level, spawned.next(), &self.data.levels[..]) {
            (Some(name), ..) => self.find_level(name)?,
            (None, _, [only]) => &only.iid,
            (None, Some(iid), _) if spawned.all(|other| other == iid) => iid,
            _ => return Err(EditError::WhichLevel(place.node)),
        };
        // Until new data has been read, the grid is no guide to its nodes.
        let is_current = self.grids.as_ref().is_some_and(|grids| grids.data.is(&self.data));
        let level = self.area().filter(|_| is_current).and_then(|area| area.find(iid));
        Ok((iid.into(), level.map(|level| level.try_to_grid(place.node)).transpose()?))
    }
}
