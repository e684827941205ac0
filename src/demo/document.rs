//! Which project and level the window shows, and with what settings.

use bevy::prelude::*;
use bevy_ecs_ldtk::ldtk::Level;

use super::{
    Launch, Phase,
    actions::{Act, Action, cycle},
};
use crate::{
    level::{self, Area, LevelError, Place, Placed, Settings},
    plugin::NavSettings,
    project::Project,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (act, share_settings)
            .chain()
            .in_set(Phase::Act)
            .after(super::rules::change_rules),
    );
}

const NO_WALLS: &str = "none";

#[derive(Resource)]
pub struct Document {
    pub project: Project,
    apply_flags: Box<dyn Fn(&mut Settings) + Send + Sync>,
    /// The file's settings under the flags.
    pub given: Settings,
    /// Those, with what keys and clicks have changed.
    pub settings: Settings,
    pub costs_off: bool,
    /// The iid of the level at the origin.
    pub home: String,
    pub whole_world: bool,
    /// The levels on show.
    pub levels: Vec<Placed>,
    /// What might be the walls, if the project's names do not say.
    pub candidates: Vec<String>,
    /// Why the files, as they are now, were not taken up.
    pub file_error: Option<String>,
    /// Why the latest action failed.
    pub error: Option<String>,
    /// The ends that the command line gave, until they are used.
    pub ends: [Option<Place>; 2],
    /// Goes up whenever `levels` have been read anew.
    pub reading: u64,
    /// Goes up whenever another level or project comes on show.
    pub scene: u64,
}

/// Reads what would be on show, so that a bad change never replaces a good level.
fn survey(
    project: &Project,
    level: &Level,
    whole_world: bool,
    settings: &Settings,
) -> Result<(Vec<Placed>, Vec<String>), LevelError> {
    let read = if whole_world {
        Area::world
    } else {
        Area::level
    };
    match read(&project.data, level, settings) {
        Err(LevelError::UnclearWalls { mut candidates }) => {
            candidates.push(NO_WALLS.to_owned());
            Ok((
                read(&project.data, level, &without_walls(settings))?.levels,
                candidates,
            ))
        }
        area => Ok((area?.levels, Vec::new())),
    }
}

fn without_walls(settings: &Settings) -> Settings {
    Settings {
        walls: vec![NO_WALLS.to_owned()],
        ..settings.clone()
    }
}

/// Takes over what has changed between `old` and `new`, and leaves the rest as the keys set it.
fn merge(current: &Settings, old: &Settings, new: &Settings) -> Settings {
    macro_rules! merged {
        ($($field:ident),*) => {
            Settings { $($field: if old.$field == new.$field { current } else { new }.$field.clone()),* }
        };
    }
    merged!(
        diagonal,
        corners,
        radius,
        node_size,
        cost,
        walls,
        floor,
        unreachable,
        algorithm,
        heuristic,
        weight,
        smooth
    )
}

impl Document {
    pub fn start(launch: Launch) -> Result<Self, String> {
        let Launch {
            project,
            apply_flags,
            level,
            from,
            to,
            ..
        } = launch;
        let named = |place: &Option<Place>| place.as_ref().and_then(|place| place.level.clone());
        let first = named(&from).or(level);
        let mut document = Self {
            project: project.clone(),
            apply_flags,
            given: default(),
            settings: default(),
            costs_off: false,
            home: String::new(),
            whole_world: named(&from).is_some() || named(&to).is_some(),
            levels: Vec::new(),
            candidates: Vec::new(),
            file_error: None,
            error: None,
            ends: [from, to],
            reading: 0,
            scene: 1,
        };
        if let Some(name) = first {
            document.home = level::find_level(&project.data, &name)
                .map_err(|error| error.to_string())?
                .iid
                .clone();
        }
        document.reload(project)?;
        Ok(document)
    }

    pub fn level(&self) -> Option<&Level> {
        level::levels(&self.project.data).find(|level| level.iid == self.home)
    }

    pub fn level_name(&self) -> &str {
        self.level().map_or("", |level| &level.identifier)
    }

    /// Takes a new reading of the same project.
    pub fn reload(&mut self, project: Project) -> Result<(), String> {
        let mut given = project.settings().map_err(|error| error.to_string())?;
        (self.apply_flags)(&mut given);
        let settings = merge(&self.settings, &self.given, &given);
        // Files from before LDtk had iids keep only their levels' names.
        let name = self.level().map(|level| &level.identifier);
        let levels = || level::levels(&project.data);
        let same = levels()
            .find(|it| it.iid == self.home)
            .or(levels().find(|it| Some(&it.identifier) == name));
        let is_same = same.is_some();
        let level = same
            .or(level::default_level(&project.data).ok())
            .ok_or(LevelError::NoLevels.to_string())?;
        let (levels, candidates) = survey(&project, level, self.whole_world, &settings)
            .map_err(|error| error.to_string())?;
        if !candidates.is_empty() || !given.walls.is_empty() || settings.walls.is_empty() {
            self.candidates = candidates;
        }
        (self.home, self.levels, self.given, self.settings) =
            (level.iid.clone(), levels, given, settings);
        self.project = project;
        self.reading += 1;
        self.scene += u64::from(!is_same);
        Ok(())
    }

    /// Shows another project. The flags named things in the old one, so they no longer apply.
    pub fn open(&mut self, project: Project) -> Result<(), String> {
        let apply_flags = Box::new(|_: &mut Settings| ());
        let launch = Launch {
            project,
            apply_flags,
            level: None,
            from: None,
            to: None,
            paused: false,
            json: false,
        };
        *self = Self {
            reading: self.reading + 1,
            scene: self.scene + 1,
            ..Self::start(launch)?
        };
        Ok(())
    }

    fn show(&mut self, iid: String, whole_world: bool) -> Result<(), String> {
        let level = level::levels(&self.project.data).find(|level| level.iid == iid);
        let surveyed = survey(
            &self.project,
            level.ok_or("no such level")?,
            whole_world,
            &self.settings,
        );
        (self.levels, _) = surveyed.map_err(|error| error.to_string())?;
        self.scene += u64::from(iid != self.home);
        (self.home, self.whole_world) = (iid, whole_world);
        self.reading += 1;
        Ok(())
    }

    /// Goes to the next level that can be read, and names one that cannot.
    fn next_level(&mut self, backwards: bool) -> Result<(), String> {
        let iids = Vec::from_iter(level::levels(&self.project.data).map(|level| level.iid.clone()));
        let (mut iid, mut outcome) = (self.home.clone(), Ok(()));
        for _ in &iids {
            iid = cycle(&iids, &iid, backwards);
            match self.show(iid.clone(), self.whole_world) {
                Ok(()) => break,
                error => outcome = error,
            }
        }
        outcome
    }

    /// Whether the walls are still to be chosen. Until then there is no route.
    pub fn is_asking(&self) -> bool {
        !self.candidates.is_empty() && self.settings.walls.is_empty()
    }

    fn toggle_wall(&mut self, number: usize) {
        let Some(name) = self.candidates.get(number) else {
            return;
        };
        let walls = &mut self.settings.walls;
        match walls.iter().position(|wall| wall == name) {
            Some(place) => _ = walls.remove(place),
            None => {
                walls.retain(|wall| wall != NO_WALLS && name != NO_WALLS);
                walls.push(name.clone());
            }
        }
        self.reading += 1;
    }

    /// The settings that the plugin is to use.
    pub fn effective(&self) -> Settings {
        let mut settings = if self.is_asking() {
            without_walls(&self.settings)
        } else {
            self.settings.clone()
        };
        settings
            .algorithm
            .get_or_insert(crate::search::Algorithm::AStar);
        if self.costs_off {
            settings
                .cost
                .retain(|_, terrain| *terrain == level::Terrain::Wall);
        }
        settings
    }
}

fn act(mut acts: MessageReader<Act>, mut document: ResMut<Document>) {
    for &Act { action, backwards } in acts.read() {
        let outcome = match action {
            Action::Level => document.next_level(backwards),
            Action::World => {
                let (home, whole_world) = (document.home.clone(), document.whole_world);
                document.show(home, !whole_world)
            }
            Action::Wall(number) => {
                document.toggle_wall(number);
                continue;
            }
            Action::SaveWalls if !document.candidates.is_empty() && !document.is_asking() => {
                document
                    .project
                    .save_walls(&document.settings.walls)
                    .map_err(|error| error.to_string())
            }
            _ => continue,
        };
        document.error = outcome.err();
    }
}

fn share_settings(document: Res<Document>, mut shared: ResMut<NavSettings>) {
    if document.is_changed() {
        shared.set_if_neq(NavSettings(document.effective()));
    }
}
