//! The one list of settings, and how one set of them is laid over another.

mod read;
mod values;

use std::collections::{BTreeMap, BTreeSet, HashSet};

pub use values::{Accept, Code, Doors, Role, Terrain, View};

use super::{error::LevelError, names};
use crate::{
    grid::{Body, Corners, Rules},
    platform::Jump,
    search::{Algorithm, Heuristic, Options, Unreachable},
};

/// Declares each setting once: its field, its name in [`Setting`], its default and its reader.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident $field:ident: $type:ty = $default:expr, $reader:literal;)*) => {
        /// How levels are read and searched: the flags, the settings file and the plugin's
        /// configuration.
        #[derive(Debug, Clone, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Settings {
            $($(#[$doc])* #[serde(deserialize_with = $reader)] pub $field: $type,)*
            /// The settings that count as [set](Self::over) even at their defaults.
            #[serde(skip)]
            pub pinned: BTreeSet<Setting>,
        }

        /// One field of [`Settings`].
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Setting {
            $($(#[$doc])* $name,)*
        }

        impl Setting {
            /// Each, with its field's name.
            pub(crate) const ALL: &[(Self, &str)] = &[$((Self::$name, stringify!($field)),)*];
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* pinned: BTreeSet::new() }
            }
        }

        impl Settings {
            /// The settings whose values differ from those in `other`.
            pub fn differences(&self, other: &Self) -> impl Iterator<Item = Setting> + use<> {
                [$((self.$field != other.$field).then_some(Setting::$name),)*].into_iter().flatten()
            }

            /// Takes one setting's value from `other`.
            pub fn copy(&mut self, setting: Setting, other: &Self) {
                match setting {
                    $(Setting::$name => self.$field.clone_from(&other.$field),)*
                }
            }
        }
    };
}

settings! {
    /// Whether diagonal steps are allowed.
    Diagonal diagonal: bool = true, "read::switch";
    /// Which corners a diagonal step may pass.
    Corners corners: Corners = Corners::Avoid, "read::one";
    /// The clearance that an agent needs, in nodes.
    Radius radius: f64 = 0.0, "read::number";
    /// The agent's size in nodes.
    Body body: Body = Body::default(), "read::one";
    /// Where the levels are seen from. `None` finds that out.
    View view: Option<View> = None, "read::some";
    /// How high and how far the agent jumps in a side view. `None` is the level's `Jump` field, or 3,4.
    Jump jump: Option<Jump> = None, "read::some";
    /// Whether the agent flies through a side view, by the rules for steps.
    Fly fly: bool = false, "read::switch";
    /// The side of a node in pixels. `None` is the finest grid among the wall and floor layers.
    NodeSize node_size: Option<i32> = None, "read::pixels";
    /// What it costs to enter a value, a group or a tagged tile, by name. The name `*` stands for
    /// all ground that no other name covers, and `LAYER:VALUE` outranks `VALUE`.
    Cost cost: BTreeMap<String, Terrain> = BTreeMap::new(), "read::table";
    /// What blocks movement: layers, `LAYER:VALUE`, groups, tile tags or data, entities or `none`.
    /// When this is empty, walls are found by their names.
    Walls walls: Vec<String> = Vec::new(), "read::names";
    /// What can be stood on, named as walls are. When this is empty, a floor is found by its name.
    Floor floor: Vec<String> = Vec::new(), "read::names";
    /// The roles of some names, in place of what the names suggest: `--as`.
    Roles roles: BTreeMap<String, Role> = BTreeMap::new(), "read::table";
    /// The items that the agent holds from the start.
    Have have: Vec<String> = Vec::new(), "read::names";
    /// Whether locked doors need their keys.
    Doors doors: Doors = Doors::Locked, "read::one";
    /// The entities that `check` must reach, as it must goals.
    Reach reach: Vec<String> = Vec::new(), "read::names";
    /// The findings that `check` keeps quiet about.
    Accept accept: Vec<Accept> = Vec::new(), "read::accepted";
    /// Whether warnings fail `check`.
    Strict strict: bool = false, "read::switch";
    /// What to do when the goal cannot be reached.
    Unreachable unreachable: Unreachable = Unreachable::Fail, "read::one";
    /// The search. `None` is `auto`, but `astar` in the window.
    Algorithm algorithm: Option<Algorithm> = None, "read::some";
    /// How the distance left is estimated.
    Heuristic heuristic: Heuristic = Heuristic::Octile, "read::one";
    /// What the estimate is multiplied by. Above 1, a search is quicker but may miss the shortest.
    Weight weight: f64 = 1.0, "read::number";
    /// Whether routes are straightened to any angle.
    Smooth smooth: bool = false, "read::switch";
}

impl Setting {
    /// Its flag, less the dashes, and its key in the settings file.
    pub fn key(self) -> String {
        match self {
            Self::Roles => "as".to_owned(),
            _ => Self::ALL[self as usize].1.replace('_', "-"),
        }
    }
}

impl Settings {
    /// Makes a setting count as set though it has its default value, as `diagonal: true` must in
    /// order to outrank a file that says `false`.
    pub fn pin(mut self, setting: Setting) -> Self {
        self.pinned.insert(setting);
        self
    }

    /// The settings that are pinned or differ from their defaults.
    pub fn given(&self) -> impl Iterator<Item = Setting> {
        (self.differences(&Self::default())).chain(self.pinned.iter().copied())
    }

    /// `base`, with what is [given](Self::given) here laid over it. Costs and roles go name by name.
    pub fn over(&self, base: &Self) -> Self {
        let mut laid = base.clone();
        for setting in self.given() {
            match setting {
                Setting::Cost => lay_table(&mut laid.cost, self.cost.clone()),
                Setting::Roles => lay_table(&mut laid.roles, self.roles.clone()),
                _ => laid.copy(setting, self),
            }
            laid.pinned.insert(setting);
        }
        laid
    }

    /// Only these settings, with the others at their defaults and none pinned.
    pub fn only(&self, settings: &[Setting]) -> Self {
        let mut kept = Self::default();
        settings.iter().for_each(|&setting| kept.copy(setting, self));
        kept
    }

    /// These settings with the search options at their defaults, and none pinned. What is left
    /// shapes the grid.
    pub fn without_search_options(&self) -> Self {
        use Setting::{Algorithm, Heuristic, Smooth, Unreachable, Weight};
        let mut kept = Vec::from_iter(self.differences(&Self::default()));
        kept.retain(|it| !matches!(it, Unreachable | Algorithm | Heuristic | Weight | Smooth));
        self.only(&kept)
    }

    /// The rules of movement.
    pub fn rules(&self) -> Rules {
        Rules { diagonal: self.diagonal, corners: self.corners, radius: self.radius }
    }

    /// The options for a search.
    pub fn options(&self) -> Options {
        Options {
            algorithm: self.algorithm.unwrap_or_default(),
            heuristic: self.heuristic,
            weight: self.weight,
            smooth: self.smooth,
            unreachable: self.unreachable,
        }
    }

    /// Gives `name` a cost, in place of any that it has under another spelling.
    pub fn set_cost(&mut self, name: &str, terrain: Terrain) {
        lay_table(&mut self.cost, BTreeMap::from([(name.to_owned(), terrain)]));
    }

    /// Checks that the numbers are in range.
    pub fn validate(&self) -> Result<(), LevelError> {
        in_range("radius", self.radius, 0.0, 4096.0)?;
        in_range("weight", self.weight, 0.0, 1000.0)?;
        in_range("node-size", self.node_size.unwrap_or(1), 1, i32::MAX)?;
        // Code can hold a jump or a body that no text would parse as.
        let refused = |error: &dyn std::error::Error| LevelError::Conflict(error.to_string());
        let jump = self.jump.unwrap_or_default().to_string();
        jump.parse::<Jump>().map_err(|error| refused(&error))?;
        self.body.to_string().parse::<Body>().map_err(|error| refused(&error))?;
        Ok(())
    }
}

/// Adds `new` to `table`, in place of what it has under other spellings of those names.
fn lay_table<T>(table: &mut BTreeMap<String, T>, new: BTreeMap<String, T>) {
    let keys = HashSet::<String>::from_iter(new.keys().map(|name| names::key(name)));
    let is_new = |name: &str| keys.contains(&names::key(name));
    table.retain(|old, _| !is_new(old) && !old.rsplit_once(':').is_some_and(|it| is_new(it.1)));
    table.extend(new);
}

fn in_range<T: PartialOrd + std::fmt::Display>(
    name: &'static str,
    value: T,
    min: T,
    max: T,
) -> Result<(), LevelError> {
    (min <= value && value <= max).then_some(()).ok_or_else(|| LevelError::BadSetting {
        name,
        expected: format!("a number from {min} to {max}"),
        value: value.to_string(),
    })
}
