//! The flags, and how they are laid over the settings file.

use std::{collections::BTreeMap, fmt::Display, path::PathBuf, str::FromStr};

use clap::{Args, Parser, Subcommand};

use super::output::Error;
use crate::{
    grid::{Body, Corners},
    level::{Doors, End, Role, Setting, Settings, Terrain, View, names},
    platform::Jump,
    project::{DEMO_PATH, ProjectFile},
    search::{Algorithm, Heuristic, Unreachable},
};

const EXIT_CODES: &str = "Flags outrank NAME.tilepath.toml beside NAME.ldtk, which outranks what the \
                          names suggest.\nExit 0: done. Exit 1: no route, or a fault. Exit 2: bad \
                          arguments or input.";

/// Pathfinding for LDtk levels. With no command, it opens the project in a window.
#[derive(Parser)]
#[command(name = "tilepath", version, after_help = EXIT_CODES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find one route and draw it in the terminal
    Route(RouteArgs),
    /// Print the node array, and what was taken for wall and floor
    Grid(LevelArgs),
    /// Prove that the game can be finished, for CI
    Check(CheckArgs),
    /// Run MovingAI scenarios, check each length, and time them
    Bench(BenchArgs),
    /// Write a starter project with its art; overwrite nothing
    New {
        /// The folder to write in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct WindowArgs {
    /// Hold the player at the start
    #[arg(long)]
    pub paused: bool,
    #[command(flatten)]
    pub request: RequestArgs,
}

#[derive(Args)]
pub struct RouteArgs {
    /// Run every algorithm, and print a table of cost, nodes expanded and time
    #[arg(long)]
    pub compare: bool,
    /// Also draw the node array and the route into a PNG file
    #[arg(long, value_name = "FILE.png")]
    pub image: Option<PathBuf>,
    #[command(flatten)]
    pub request: RequestArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// An entity that must be reachable, as goals must; repeatable
    #[arg(long, value_name = "ENTITY", value_delimiter = ',')]
    reach: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also draw the world, with what is reachable and each finding, into a PNG file
    #[arg(long, value_name = "FILE.png")]
    pub image: Option<PathBuf>,
    #[command(flatten)]
    pub level: LevelArgs,
}

/// What to read, and the rules that shape its node array.
#[derive(Args, Clone)]
pub struct LevelArgs {
    /// A .ldtk file or a MovingAI .map [default: the demo]
    pub project: Option<PathBuf>,
    /// The level [default: the first with a player; for check, all]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    nodes: NodeArgs,
    #[command(flatten)]
    movement: MovementArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Nodes")]
struct NodeArgs {
    /// What blocks: a layer, LAYER:VALUE, group, tile tag or data, entity or `none`; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    walls: Vec<String>,
    /// What can be stood on, named as for --walls; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    floor: Vec<String>,
    /// One name's role: wall, player, goal, teleporter, door, key, ladder, platform, hazard or nothing; repeatable
    #[arg(long = "as", value_name = "NAME=ROLE", value_parser = named::<Role>)]
    roles: Vec<(String, Role)>,
    /// The cost of a value, group or tile tag: a number or `wall`. `*` names the rest; repeatable
    #[arg(long, value_name = "NAME=N", value_parser = named::<Terrain>)]
    cost: Vec<(String, Terrain)>,
    /// The side of a node in pixels [default: the finest wall or floor grid]
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    node_size: Option<i32>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Movement")]
struct MovementArgs {
    /// Where the levels are seen from [default: found from the project]
    #[arg(long, ignore_case = true)]
    view: Option<View>,
    /// In a side view, the highest ledge and the widest gap that a jump takes, in nodes [default: 3,4]
    #[arg(long, value_name = "H,L", allow_hyphen_values = true)]
    jump: Option<Jump>,
    /// In a side view, fly: go by steps, with no gravity
    #[arg(long)]
    fly: bool,
    /// The agent's size in nodes [default: 1,1]
    #[arg(long, value_name = "W,H", allow_hyphen_values = true)]
    body: Option<Body>,
    /// Allow only straight steps
    #[arg(long)]
    no_diagonal: bool,
    /// Allow diagonal steps, whatever the settings file says
    #[arg(long, overrides_with = "no_diagonal")]
    diagonal: bool,
    /// Which sides of a diagonal step must be free [default: avoid]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    corners: Option<Corners>,
    /// The clearance that the agent needs, in nodes [default: 0]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// An item that is held from the start; repeatable
    #[arg(long, value_name = "ITEM", value_delimiter = ',')]
    have: Vec<String>,
    /// Whether locked doors need their keys [default: locked]
    #[arg(long, value_name = "STATE", ignore_case = true)]
    doors: Option<Doors>,
}

/// A route to find.
#[derive(Args, Clone)]
pub struct RequestArgs {
    /// The start [default: the player]
    #[arg(long, value_name = "[LEVEL:]X,Y|ENTITY", allow_hyphen_values = true)]
    pub from: Option<End>,
    /// The goal [default: the level's cheapest goal]
    #[arg(long, value_name = "[LEVEL:]X,Y|ENTITY", allow_hyphen_values = true)]
    pub to: Option<End>,
    #[command(flatten)]
    pub level: LevelArgs,

    /// What to do when there is no route [default: fail]
    #[arg(long, value_name = "MODE", ignore_case = true, help_heading = "Search")]
    unreachable: Option<Unreachable>,
    /// How to search [default: auto; in the window, astar]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Search")]
    algorithm: Option<Algorithm>,
    /// The guess at the cost that remains [default: octile]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Search")]
    heuristic: Option<Heuristic>,
    /// Multiply the heuristic; above 1, the route may not be the shortest [default: 1]
    #[arg(long, value_name = "W", allow_negative_numbers = true, help_heading = "Search")]
    weight: Option<f64>,
    /// Pull the route straight wherever that is clear and no dearer
    #[arg(long, help_heading = "Search")]
    smooth: bool,
    /// Keep the route on the grid, whatever the settings file says
    #[arg(long, overrides_with = "smooth", help_heading = "Search")]
    no_smooth: bool,
}

#[derive(Args)]
pub struct BenchArgs {
    /// Scenario files, each with its map beside it
    #[arg(value_name = "FILE.scen", required = true)]
    pub files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// How to search
    #[arg(long, value_name = "NAME", ignore_case = true, default_value_t)]
    pub algorithm: Algorithm,
    /// The guess at the cost that remains
    #[arg(long, value_name = "NAME", ignore_case = true, default_value_t)]
    pub heuristic: Heuristic,
    /// Multiply the heuristic; above 1, routes may not be the shortest
    #[arg(long, value_name = "W", allow_negative_numbers = true, default_value_t = 1.0)]
    pub weight: f64,
    /// Pull routes straight; like those of theta, they are wrong only if longer than published
    #[arg(long)]
    pub smooth: bool,
    /// Allow only straight steps
    #[arg(long)]
    pub no_diagonal: bool,
    /// Which sides of a diagonal step must be free
    #[arg(long, value_name = "MODE", ignore_case = true, default_value_t)]
    pub corners: Corners,
    /// The clearance that the agent needs, in nodes
    #[arg(long, value_name = "R", allow_negative_numbers = true, default_value_t = 0.0)]
    pub radius: f64,
}

fn named<T: FromStr<Err: Display>>(text: &str) -> Result<(String, T), String> {
    let (name, value) =
        text.rsplit_once('=').ok_or("write NAME=VALUE, such as Mud=3 or Fence=wall")?;
    Ok((name.trim().to_owned(), value.trim().parse().map_err(|error: T::Err| error.to_string())?))
}

/// Of two spellings of one name, the last counts.
fn table<T: Copy>(entries: &[(String, T)]) -> BTreeMap<String, T> {
    let by_key = BTreeMap::from_iter(entries.iter().map(|entry| (names::key(&entry.0), entry)));
    by_key.into_values().cloned().collect()
}

/// Sets and pins each setting whose flag was given.
macro_rules! give {
    ($settings:ident: $($name:ident $field:ident = $value:expr;)*) => {$(
        if let Some(value) = $value {
            $settings.$field = value;
            $settings.pinned.insert(Setting::$name);
        }
    )*};
}

/// A flag and its opposite.
fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

impl LevelArgs {
    /// The project that was named, else the demo in the current folder, else its built-in copy.
    pub fn open(&self) -> Result<ProjectFile, Error> {
        let local_demo = Some(PathBuf::from(DEMO_PATH)).filter(|demo| demo.exists());
        let Some(path) = self.project.clone().or(local_demo) else {
            return Ok(ProjectFile::built_in()?);
        };
        let name = path.display();
        if path.is_dir() {
            return Err(format!("{name} is a folder; give the .ldtk file itself").into());
        }
        if !path.exists() && path.extension().is_none() {
            return Err(
                format!("there is no file or command named {name}; see tilepath --help").into()
            );
        }
        Ok(ProjectFile::open(&path)?)
    }

    pub fn flags(&self) -> Settings {
        let Self { nodes, movement, .. } = self;
        let mut flags = Settings {
            walls: nodes.walls.clone(),
            floor: nodes.floor.clone(),
            roles: table(&nodes.roles),
            cost: table(&nodes.cost),
            node_size: nodes.node_size,
            view: movement.view,
            jump: movement.jump,
            fly: movement.fly,
            have: movement.have.clone(),
            ..Settings::default()
        };
        give! { flags:
            Diagonal diagonal = switch(movement.diagonal, movement.no_diagonal);
            Corners corners = movement.corners;
            Radius radius = movement.radius;
            Body body = movement.body;
            Doors doors = movement.doors;
        }
        flags
    }
}

impl CheckArgs {
    pub fn flags(&self) -> Settings {
        Settings { reach: self.reach.clone(), strict: self.strict, ..self.level.flags() }
    }
}

impl RequestArgs {
    pub fn flags(&self) -> Settings {
        let mut flags = Settings { algorithm: self.algorithm, ..self.level.flags() };
        give! { flags:
            Unreachable unreachable = self.unreachable;
            Heuristic heuristic = self.heuristic;
            Weight weight = self.weight;
            Smooth smooth = switch(self.smooth, self.no_smooth);
        }
        flags
    }

    pub fn ends(&self) -> [Option<&End>; 2] {
        [self.from.as_ref(), self.to.as_ref()]
    }
}
