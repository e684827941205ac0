//! What an agent's components come to on a map: its grid, options and body.

use super::{
    components::{Agent, AgentSettings, Gait, KeepApart, Keys},
    location::{Basis, Profile},
};
use crate::{
    level::{Settings, View},
    plugin::map::{Items, NavMap},
    search::Algorithm,
};
use bevy::{ecs::query::QueryData, prelude::*};

#[derive(QueryData)]
pub struct Traits {
    pub entity: Entity,
    pub agent: &'static Agent,
    settings: Option<Ref<'static, AgentSettings>>,
    pub keys: Option<Ref<'static, Keys>>,
    keeps_apart: Has<KeepApart>,
}

impl TraitsItem<'_, '_> {
    pub fn basis(&self, map: &NavMap) -> Option<Basis> {
        let is_solid = self.keeps_apart || map.overlay.covers.is_unit(self.entity);
        Some(Basis {
            shared_grid: map.grids.as_ref()?.shared,
            has_settings: self.settings.is_some(),
            has_keys: self.keys.is_some(),
            keeps_apart: is_solid && self.agent.gait != Gait::Manual,
        })
    }

    pub fn profile(&self, map: &mut NavMap) -> Option<Profile> {
        let (basis, shared) = (self.basis(map)?, map.settings()?);
        let is_side_view = map.area()?.roles.view == View::Side;
        let own = self.settings.as_ref().map(|own| {
            // The view says what the levels' names mean, which is the same for all agents.
            let flies = is_side_view && own.view == Some(View::Top);
            let own = own.over(shared);
            Settings { view: shared.view, fly: own.fly || flies, ..own }
        });
        let mut options = own.as_ref().unwrap_or(shared).options();
        let none = Items::new();
        let items = self.keys.as_ref().map_or(&none, |keys| &keys.0);
        let grid = match own {
            None if items.is_empty() => Ok(basis.shared_grid),
            _ => map.grid_for(&own.unwrap_or_else(|| shared.clone()), items).map_err(Box::new),
        };
        let ground = grid.as_ref().ok().and_then(|&id| map.nav_grid(id));
        let in_crowd = basis.keeps_apart && ground.is_some_and(|it| it.board().moves().is_none());
        if in_crowd {
            options.smooth = false;
            if options.algorithm == Algorithm::Theta {
                options.algorithm = Algorithm::Auto;
            }
        }
        let body = ground.map_or_else(default, |it| it.grid().body());
        Some(Profile { basis, grid, options, body, in_crowd })
    }

    pub fn has_changed(&self) -> bool {
        self.settings.as_ref().is_some_and(Ref::is_changed)
            || self.keys.as_ref().is_some_and(Ref::is_changed)
    }
}
