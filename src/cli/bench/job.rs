//! Reads a scenario file into the work that it asks for.

use std::path::{Path, PathBuf};

use crate::{
    cli::output::Error,
    grid::{
        Grid,
        movingai::{self, Command, Patch, Scenario},
    },
    project::read_text,
};

/// The queries that one scenario file has for one map, and the edits between them.
pub struct Job {
    /// The map or, where the map changes, the scenario file.
    pub path: PathBuf,
    pub commands: Vec<Command>,
    /// Where the map changes: what it starts as, and the patches that the commands stamp on it.
    pub changing: Option<(Grid, Vec<Patch>)>,
}

/// The folders in a scenario's paths are those of whoever made it, so only the name counts.
fn beside(file: &Path, given: &str, kind: &str) -> Result<PathBuf, Error> {
    let name = given.rsplit(['/', '\\']).next().unwrap_or_default();
    let places = [file.with_file_name(name), file.with_extension("")];
    let found = places.into_iter().find(|it| it.is_file() && it != file);
    Ok(found.ok_or_else(|| format!("{} needs the {kind} {name} beside it", file.display()))?)
}

pub fn read(file: &Path) -> Result<Vec<Job>, Error> {
    let (text, name) = (read_text(file)?, file.display());
    let unreadable = |error| format!("{name} is no MovingAI scenario file: {error}");
    let mut jobs: Vec<Job> = Vec::new();
    if movingai::is_changing(&text) {
        let scenario = movingai::parse_changing(&text).map_err(unreadable)?;
        let path = beside(file, &scenario.patch_file, "patch file")?;
        let patches = scenario
            .parse_patches(&read_text(&path)?)
            .map_err(|it| format!("{}: {it}", path.display()))?;
        jobs.push(Job {
            path: file.to_owned(),
            commands: scenario.commands,
            changing: Some((scenario.grid, patches)),
        });
    } else {
        for alike in
            movingai::parse_scenarios(&text).map_err(unreadable)?.chunk_by(|a, b| a.map == b.map)
        {
            let (path, queries) =
                (beside(file, &alike[0].map, "map")?, alike.iter().cloned().map(Command::Query));
            match jobs.iter_mut().find(|job| job.path == path) {
                Some(job) => job.commands.extend(queries),
                None => jobs.push(Job { path, commands: queries.collect(), changing: None }),
            }
        }
    }
    if jobs.iter().all(|job| job.queries().next().is_none()) {
        Err(format!("{name} has no queries; give a MovingAI .scen file"))?;
    }
    Ok(jobs)
}

impl Job {
    pub fn queries(&self) -> impl Iterator<Item = &Scenario> {
        self.commands
            .iter()
            .filter_map(|it| if let Command::Query(query) = it { Some(query) } else { None })
    }

    /// The map before the first command.
    pub fn grid(&self) -> Result<Grid, Error> {
        let path = self.path.display();
        let grid = match &self.changing {
            Some((grid, _)) => grid.clone(),
            None => movingai::parse_map(&read_text(&self.path)?)
                .map_err(|error| format!("{path}: {error}"))?,
        };
        let size @ (width, height) = (grid.width(), grid.height());
        let is_on_map = |it: &Scenario| grid.contains(it.from) && grid.contains(it.to);
        match self.queries().find(|it| it.size != size || !is_on_map(it)) {
            Some(Scenario { size: stated @ (x, y), .. }) if *stated != size => Err(format!(
                "the scenarios are for a map of {x}×{y}, but {path} is {width}×{height}"
            ))?,
            Some(Scenario { from, to, .. }) => Err(format!(
                "a query goes from {from} to {to}, but {path} is {width}×{height}; are the scenarios for another map?"
            ))?,
            None => Ok(grid),
        }
    }
}
