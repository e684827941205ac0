//! Contests on maps that change between queries.

use std::{error::Error, fs, hint::black_box, path::Path};

use cpu_time::ProcessTime;
use tilepath::{
    grid::{
        Cell, Coord, Grid,
        movingai::{Command, parse_changing},
    },
    search::{Options, Searcher},
};

use crate::{
    measure::{Request, Score},
    peers::Pathfinding,
};

/// How often the requests are asked, each time after an edit.
const ROUNDS: usize = 8;

enum Event {
    Edit(Vec<(Coord, Cell)>),
    Query(Request),
}

/// What happens to one grid, in order.
pub struct Script {
    grid: Grid,
    events: Vec<Event>,
}

impl Script {
    /// Before each query, a node on or beside its route turns from floor to wall or from wall to
    /// floor. With `doors` it is the same node in each round, and without it is a new one.
    pub fn toggles(grid: Grid, requests: &[Request], doors: bool) -> Self {
        let (mut edited, mut searcher) = (grid.clone(), Searcher::new());
        let mut rng = fastrand::Rng::with_seed(1);
        let mut pick = |&(from, to): &Request| {
            let path = searcher.route(&grid, from, to, &Options::default()).path();
            let at = path[rng.usize(..path.len())] + Coord::new(rng.i32(-1..=1), rng.i32(-1..=1));
            (grid.contains(at) && at != from && at != to).then_some(at)
        };
        let (mut nodes, mut events) = (Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            if round == 0 || !doors {
                nodes = requests.iter().map(&mut pick).collect();
            }
            for (&(from, to), &node) in requests.iter().zip(&nodes) {
                let toggle = |at| match edited.cell(at) {
                    Cell::Wall => (at, grid.cell(at).cost().map_or(Cell::FLOOR, Cell::Floor)),
                    _ => (at, Cell::Wall),
                };
                let edit = Vec::from_iter(node.map(toggle));
                edited.set_many(edit.iter().copied());
                events.push(Event::Edit(edit));
                // The peer would flood the map to learn that there is no route.
                if edited.connects(from, to) {
                    events.push(Event::Query((from, to)));
                }
            }
        }
        Self { grid, events }
    }

    /// Reads a scenario file of `version 2`, and the patch file beside it.
    pub fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        let scenario = parse_changing(&fs::read_to_string(path)?)?;
        let patches = fs::read_to_string(path.with_file_name(&scenario.patch_file))?;
        let patches = scenario.parse_patches(&patches)?;
        let event = |command: &Command| match command {
            Command::Patch { number, at } => Event::Edit(patches[*number].cells(*at).collect()),
            Command::Query(query) => Event::Query((query.from, query.to)),
        };
        Ok(Self { events: scenario.commands.iter().map(event).collect(), grid: scenario.grid })
    }

    /// `pathfinding`, and then the best of three runs of `auto`, each on a newly prepared grid.
    pub fn race(&self) -> Vec<Score> {
        let peer = Pathfinding::new(&self.grid);
        let peer = self
            .run("pathfinding", peer, Pathfinding::set_many, |peer, request| peer.cost(request));
        let mut searcher = Searcher::new();
        let runs = [(); 3].map(|()| {
            // No clone, whose first edit would copy the arrays that it shares.
            let cells = self.grid.coords().map(|at| self.grid.cell(at)).collect();
            let grid = Grid::new(self.grid.width(), self.grid.height(), cells, self.grid.rules());
            let grid = grid.expect("the size is that of a grid");
            grid.prepare();
            let edit = |grid: &mut Grid, cells: &[_]| grid.set_many(cells.iter().copied());
            self.run("auto", grid, edit, |grid, (from, to)| {
                black_box(searcher.route(grid, from, to, &Options::default())).cost
            })
        });
        let best = runs.into_iter().min_by(|a, b| a.micros.total_cmp(&b.micros));
        [peer].into_iter().chain(best).collect()
    }

    /// Counts the time of the whole process, so edits and background work too.
    fn run<T>(
        &self,
        name: &'static str,
        mut map: T,
        edit: impl Fn(&mut T, &[(Coord, Cell)]),
        mut query: impl FnMut(&T, Request) -> f64,
    ) -> Score {
        let (mut costs, began) = (Vec::new(), ProcessTime::now());
        for event in &self.events {
            match event {
                Event::Edit(cells) => edit(&mut map, cells),
                Event::Query(request) => costs.push(query(&map, *request)),
            }
        }
        Score { name, micros: began.elapsed().as_secs_f64() * 1e6 / costs.len() as f64, costs }
    }
}
