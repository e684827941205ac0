//! A [`Project`] and [`Settings`] in, a grid with its entities out. It needs no Bevy.
//!
//! A [`Reader`] is the one way from the first to the second, behind the plugin, the window and the
//! commands alike. It accepts data that nobody has validated: what it cannot read is a [`LevelError`].
//!
//! ```
//! use tilepath::{grid::Coord, level::{self, Planner, Reader, Scope, Settings}};
//!
//! let reader = Reader::from(level::from_grid(&".#. ...".parse()?));
//! let settings = Settings { diagonal: false, ..Settings::default() };
//! let area = reader.area(Scope::Level(0), &settings)?;
//! let trip = Planner::new().unlock(&area, Coord::new(0, 0), &[Coord::new(2, 0)], &settings.options());
//! assert_eq!(trip.route.cost, 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod board;
mod error;
mod lattice;
mod locks;
mod model;
pub(crate) mod names;
mod node_array;
mod paint;
mod placed;
mod reader;
mod reading;
mod request;
mod roles;
mod settings;
mod trip;
mod wall_layers;
mod world;

pub use area::{Area, EntityId, Key, Lock, Locks};
pub(crate) use board::bounding;
pub use board::{Board, Reach};
pub use error::LevelError;
pub use lattice::Lattice;
pub(crate) use locks::{Gates, KeySet};
pub use model::{
    Background, Entity, EntityTile, Field, FieldValue, Layer, LayerDef, LayerKind, Level, Project,
    PxRect, Rgb, Tile, Tileset, Value, World, from_grid,
};
pub use placed::{Placed, PlacedEntity};
pub use reader::{Reader, Scope};
pub use request::{End, Place, Request};
pub(crate) use roles::MARKERS;
pub use roles::{Part, Roles, Summary};
pub use settings::{Accept, Code, Doors, Role, Setting, Settings, Terrain, View};
pub(crate) use trip::jumps_in_words;
pub use trip::{Opening, Planner, Run, Trip, TripReport, missed_by, rounded};
pub(crate) use world::Meeting;
