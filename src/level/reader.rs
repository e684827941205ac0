//! The one way from a project to its grids, for the commands, the plugin and the window alike.

use std::{
    collections::VecDeque,
    ops::Deref,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{
    Area, LevelError, Project, Setting, Settings,
    reading::Reading,
    roles::{Inventory, Part, Roles},
};

/// Which levels an [`Area`] holds, by their places in [`Project::levels`].
#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    /// One level. Its nodes are the grid's.
    Level(usize),
    /// Every level of the world that holds this one.
    World(usize),
    /// These levels, and all that seams and links lead to or from, in any world.
    Linked(Vec<usize>),
}

/// A project, and what has been read from it. Clones share both, so a level is rasterised once for
/// each distinct set of settings, whoever asks.
#[derive(Debug, Clone)]
pub struct Reader(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    project: Project,
    inventory: OnceLock<Arc<Inventory>>,
    readings: Recent<Settings, Result<Arc<Reading>, LevelError>>,
    areas: Recent<(Scope, Settings), Result<Area, LevelError>>,
}

impl From<Project> for Reader {
    fn from(project: Project) -> Self {
        let (readings, areas) = (Recent(Mutex::default()), Recent(Mutex::default()));
        Self(Arc::new(Shared { project, inventory: OnceLock::new(), readings, areas }))
    }
}

impl Deref for Reader {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0.project
    }
}

impl Reader {
    /// Whether the two share one project.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The settings in force in a level: `given`, over the level's `View` and `Jump` fields, over
    /// what the project itself says.
    pub fn settings_in(&self, level: usize, given: &Settings) -> Result<Settings, LevelError> {
        let mut settings = given.over(&self.settings);
        let level = self.levels.get(level).ok_or(LevelError::NoLevels)?;
        // A game may have such fields for its own ends, so what does not parse is not ours.
        settings.view = settings.view.or_else(|| level.text("View")?.trim().parse().ok());
        settings.jump = settings.jump.or_else(|| level.text("Jump")?.parse().ok());
        Ok(settings)
    }

    pub(crate) fn reading(&self, settings: &Settings) -> Result<Arc<Reading>, LevelError> {
        use Setting::{Cost, Floor, NodeSize, View, Walls};
        settings.validate()?;
        let ground = settings.only(&[View, NodeSize, Cost, Walls, Floor, Setting::Roles]);
        self.0.readings.get(ground.clone(), || {
            let inventory = self.0.inventory.get_or_init(|| Arc::new(Inventory::new(self)));
            Ok(Arc::new(Reading::new(self, Roles::new(self, inventory, &ground)?)))
        })
    }

    /// Checks that the project has every layer, value, tag and entity that `settings` name.
    pub fn validate_names(&self, settings: &Settings) -> Result<(), LevelError> {
        self.reading(&settings.over(&self.settings)).map(drop)
    }

    /// Reads some levels as one grid.
    pub fn area(&self, scope: Scope, settings: &Settings) -> Result<Area, LevelError> {
        let wanted = match &scope {
            Scope::Level(level) | Scope::World(level) => std::slice::from_ref(level),
            Scope::Linked(levels) => levels,
        };
        let home = *wanted.first().ok_or(LevelError::NoLevels)?;
        let settings = self.settings_in(home, settings)?;
        let reading = self.reading(&settings)?;
        self.0.areas.get((scope.clone(), settings.without_search_options()), || {
            let mut levels = match scope {
                Scope::Level(_) => vec![home],
                Scope::World(_) => self.world_of(home).collect(),
                Scope::Linked(_) => {
                    let mut sets = reading.linked_sets(self);
                    sets.retain(|set| wanted.iter().any(|it| set.binary_search(it).is_ok()));
                    sets.concat()
                }
            };
            levels.sort_unstable();
            reading.area(self, &levels, matches!(scope, Scope::Level(_)), &settings)
        })
    }

    /// The levels of the world that holds this one.
    pub fn world_of(&self, level: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.levels.len()).filter(move |&at| self.levels[at].world == self.levels[level].world)
    }

    /// The first level with a player, else the first.
    pub fn default_level(&self, settings: &Settings) -> Result<usize, LevelError> {
        self.default_among(0..self.levels.len(), settings)
    }

    pub(super) fn default_among(
        &self,
        mut levels: impl Iterator<Item = usize> + Clone,
        settings: &Settings,
    ) -> Result<usize, LevelError> {
        let first = levels.clone().next().ok_or(LevelError::NoLevels)?;
        let reading = self.reading(&self.settings_in(first, settings)?)?;
        let is_player = |name: &str| matches!(reading.roles.part(name), Part::Player(_));
        Ok(levels
            .find(|&at| self.levels[at].entities().any(|it| is_player(&it.name)))
            .unwrap_or(first))
    }
}

/// The answers to the last few questions.
#[derive(Debug)]
struct Recent<K, V>(Mutex<VecDeque<(K, Arc<OnceLock<V>>)>>);

impl<K: PartialEq, V: Clone> Recent<K, V> {
    const MOST: usize = 6;

    /// No lock is held while `make` runs, so other questions do not wait for it.
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let old = known.iter().position(|it| it.0 == key).and_then(|at| known.remove(at));
        let answer = old.map(|it| it.1).unwrap_or_default();
        known.truncate(Self::MOST - 1);
        known.push_front((key, answer.clone()));
        drop(known);
        answer.get_or_init(make).clone()
    }
}
