//! The project, the level and the settings that the user has asked for.

use std::{error::Error, sync::Arc};

use bevy::prelude::*;

use super::action::Act;
use crate::{
    level::{Level, LevelError, Reader, Scope, Settings, Terrain},
    project::ProjectFile,
    search::Algorithm,
};

pub const NO_WALLS: &str = "none";

#[derive(Resource, Clone)]
pub struct Selection {
    pub file: Arc<ProjectFile>,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser sees no saves"))]
    pub flags: Settings,
    /// The file's settings under the flags.
    pub given: Settings,
    /// Those, with what keys and clicks have changed.
    pub settings: Settings,
    pub costs_off: bool,
    /// The number of the level at the origin.
    pub level: usize,
    pub whole_world: bool,
    /// Goes up with each project that is opened.
    pub opening: u64,
    /// Goes up with each save of it.
    pub save: u64,
}

/// What has gone wrong.
#[derive(Resource, Default)]
pub struct Trouble {
    /// Why the files, as they are now, were not taken up.
    pub file: Option<String>,
    /// Why the latest action failed.
    pub action: Option<String>,
}

impl Selection {
    pub fn new(file: ProjectFile, flags: Settings) -> Result<Self, Box<dyn Error>> {
        let given = flags.over(&file.settings()?);
        let level = match file.reader.default_level(&given) {
            // The question is best asked over a level that has something to show.
            Err(LevelError::UnclearWalls { .. }) => fullest_level(&file.reader),
            level => level?,
        };
        Ok(Self {
            file: Arc::new(file),
            flags,
            settings: given.clone(),
            given,
            costs_off: false,
            level,
            whole_world: false,
            opening: 0,
            save: 0,
        })
    }

    pub fn reader(&self) -> &Reader {
        &self.file.reader
    }

    pub fn home(&self) -> &Level {
        &self.reader().levels[self.level]
    }

    pub fn scope(&self) -> Scope {
        match self.whole_world {
            true => Scope::World(self.level),
            false => Scope::Level(self.level),
        }
    }

    /// Goes to the next level, or the one before.
    pub fn turn_level(&mut self, act: Act) {
        self.level = act.cycle(&Vec::from_iter(0..self.reader().levels.len()), &self.level);
    }

    /// Takes over what a save has changed, and leaves the rest as the keys set it.
    #[cfg(not(target_family = "wasm"))]
    pub fn take_save(&mut self, saved: Self) {
        for setting in self.given.differences(&saved.given) {
            self.settings.copy(setting, &saved.given);
        }
        // Files from before LDtk had iids keep only their levels' names.
        let (home, levels) = (self.home(), &saved.reader().levels);
        let same = (levels.iter().position(|level| level.iid == home.iid))
            .or(levels.iter().position(|level| level.name == home.name));
        self.level = same.unwrap_or(saved.level);
        self.opening += u64::from(same.is_none());
        self.save += 1;
        (self.file, self.given) = (saved.file, saved.given);
    }

    /// The settings for any level.
    pub fn shared_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.algorithm.get_or_insert(Algorithm::AStar);
        if self.costs_off {
            settings.cost.retain(|_, terrain| *terrain == Terrain::Wall);
        }
        settings
    }

    /// Those, with the view and the jump of this level.
    pub fn in_force(&self) -> Settings {
        let settings = self.shared_settings();
        (self.reader().settings_in(self.level, &settings)).unwrap_or(settings)
    }
}

/// Reads with `settings` or, if they leave the walls unclear, with no walls.
pub fn walls_or_none<T>(
    settings: &mut Settings,
    read: impl Fn(&Settings) -> Result<T, LevelError>,
) -> Result<T, LevelError> {
    match read(settings) {
        Err(LevelError::UnclearWalls { .. }) => {
            settings.walls = vec![NO_WALLS.to_owned()];
            read(settings)
        }
        other => other,
    }
}

fn fullest_level(reader: &Reader) -> usize {
    let painted = |&number: &usize| {
        let layers = reader.levels[number].layers.iter();
        let values = layers.clone().flat_map(|layer| &layer.values);
        let tiles = layers.map(|layer| layer.tiles.len());
        (values.filter(|&&value| value != 0).count(), tiles.sum::<usize>())
    };
    let last_first = (0..reader.levels.len()).rev();
    last_first.max_by_key(painted).unwrap_or(0)
}
