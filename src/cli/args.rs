//! The flags, and how they are laid over the settings file.

use std::path::PathBuf;

use bevy_ecs_ldtk::ldtk::Level;
use clap::{Args, Parser, Subcommand};

use super::Error;
use crate::{
    grid::Corners,
    level::{self, LevelError, Place, Settings, Terrain},
    project::Project,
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
    /// Report the faults of every level, for CI
    Check(CheckArgs),
    /// Run MovingAI scenarios, check each length, and time them
    Bench(super::bench::Args),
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
    pub request: Request,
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
    pub request: Request,
}

#[derive(Args)]
pub struct CheckArgs {
    /// An entity that must be reachable, as goals must; repeatable
    #[arg(long, value_name = "ENTITY", value_delimiter = ',')]
    pub reach: Vec<String>,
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

    /// What blocks: a layer, LAYER:VALUE, tile tag, entity or `none`; repeatable
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        help_heading = "Nodes"
    )]
    walls: Vec<String>,
    /// What can be stood on, named as for --walls; repeatable
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        help_heading = "Nodes"
    )]
    floor: Vec<String>,
    /// The cost of an IntGrid value or tile tag: a number or `wall`. `*` names the rest; repeatable
    #[arg(long, value_name = "NAME=N", value_parser = named_cost, help_heading = "Nodes")]
    cost: Vec<(String, Terrain)>,
    /// The side of a node in pixels [default: the finest wall or floor grid]
    #[arg(
        long,
        value_name = "PX",
        allow_negative_numbers = true,
        help_heading = "Nodes"
    )]
    node_size: Option<i32>,

    /// Allow only straight steps
    #[arg(long, help_heading = "Movement")]
    no_diagonal: bool,
    /// Allow diagonal steps, whatever the settings file says
    #[arg(long, overrides_with = "no_diagonal", help_heading = "Movement")]
    diagonal: bool,
    /// Which sides of a diagonal step must be free [default: avoid]
    #[arg(
        long,
        value_name = "MODE",
        ignore_case = true,
        help_heading = "Movement"
    )]
    corners: Option<Corners>,
    /// The clearance that the agent needs, in nodes [default: 0]
    #[arg(
        long,
        value_name = "R",
        allow_negative_numbers = true,
        help_heading = "Movement"
    )]
    radius: Option<f64>,
}

/// A route to find.
#[derive(Args, Clone)]
pub struct Request {
    /// The start [default: the player]
    #[arg(long, value_name = "[LEVEL:]X,Y", allow_hyphen_values = true)]
    pub from: Option<Place>,
    /// The goal [default: the level's goal]
    #[arg(long, value_name = "[LEVEL:]X,Y", allow_hyphen_values = true)]
    pub to: Option<Place>,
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
    #[arg(
        long,
        value_name = "W",
        allow_negative_numbers = true,
        help_heading = "Search"
    )]
    weight: Option<f64>,
    /// Pull the route straight wherever that is clear and no dearer
    #[arg(long, help_heading = "Search")]
    smooth: bool,
    /// Keep the route on the grid, whatever the settings file says
    #[arg(long, overrides_with = "smooth", help_heading = "Search")]
    no_smooth: bool,
}

fn named_cost(text: &str) -> Result<(String, Terrain), String> {
    let (name, cost) = text
        .rsplit_once('=')
        .ok_or("write NAME=N or NAME=wall, such as Mud=3")?;
    Ok((
        name.trim().to_owned(),
        cost.parse()
            .map_err(|error: LevelError| error.to_string())?,
    ))
}

impl LevelArgs {
    /// Opens the project, and lays these flags over its settings.
    pub fn open(&self) -> Result<(Project, Settings), Error> {
        let project = super::open(self.project.as_deref())?;
        let mut settings = project.settings()?;
        self.apply(&mut settings);
        Ok((project, settings))
    }

    /// The level that `--level` names, if it was given.
    pub fn named<'a>(&self, project: &'a Project) -> Result<Option<&'a Level>, LevelError> {
        self.level
            .as_ref()
            .map(|name| level::find_level(&project.data, name))
            .transpose()
    }

    fn apply(&self, settings: &mut Settings) {
        for (given, names) in [
            (&self.walls, &mut settings.walls),
            (&self.floor, &mut settings.floor),
        ] {
            if !given.is_empty() {
                names.clone_from(given);
            }
        }
        for (name, terrain) in &self.cost {
            settings.set_cost(name, *terrain);
        }
        settings.node_size = self.node_size.or(settings.node_size);
        settings.diagonal = self.diagonal || settings.diagonal && !self.no_diagonal;
        settings.corners = self.corners.unwrap_or(settings.corners);
        settings.radius = self.radius.unwrap_or(settings.radius);
    }
}

impl Request {
    /// Opens the project, and lays these flags over its settings.
    pub fn open(&self) -> Result<(Project, Settings), Error> {
        let (project, mut settings) = self.level.open()?;
        self.apply_search(&mut settings);
        Ok((project, settings))
    }

    pub fn apply(&self, settings: &mut Settings) {
        self.level.apply(settings);
        self.apply_search(settings);
    }

    fn apply_search(&self, settings: &mut Settings) {
        settings.unreachable = self.unreachable.unwrap_or(settings.unreachable);
        settings.algorithm = self.algorithm.or(settings.algorithm);
        settings.heuristic = self.heuristic.unwrap_or(settings.heuristic);
        settings.weight = self.weight.unwrap_or(settings.weight);
        settings.smooth = self.smooth || settings.smooth && !self.no_smooth;
    }
}
