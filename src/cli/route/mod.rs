//! `tilepath route`.

mod job;
mod text;

use job::Job;

use super::{
    args::RouteArgs,
    image,
    output::{Error, note_ignored, print, print_json},
};
use crate::{
    level::{Planner, Request},
    platform::SideSearcher,
};

pub fn run(args: &RouteArgs) -> Result<bool, Error> {
    let (request, project) = (&args.request, args.request.level.open()?);
    args.image.as_deref().map_or(Ok(()), |path| image::check_name(path, &project))?;
    let (flags, file) = (request.flags(), project.settings()?);
    let settings = flags.over(&file);
    let Request { area, home, whole_world, from, goals } =
        project.reader.request(request.level.level.as_deref(), request.ends(), &settings)?;
    let home = project.reader.levels[home].name.clone();
    let Some(from) = from.filter(|_| !goals.is_empty()) else {
        let (lacks, flags) = match (from, goals.is_empty()) {
            (None, true) => ("player and no goal", "--from X,Y and --to X,Y"),
            (None, _) => ("player", "--from X,Y"),
            _ => ("goal", "--to X,Y or --to ENTITY"),
        };
        return Err(format!(
            "level {home} has no {lacks}; give {flags} (tilepath grid shows the nodes)"
        )
        .into());
    };
    if let Some(objection) =
        area.board.moves().and_then(|_| SideSearcher::objection(&flags.options()))
    {
        return Err(format!("{objection}; leave it out, or give --view top or --fly").into());
    }
    note_ignored(&area, &flags);
    let job = Job { area, home, whole_world, from, goals, options: settings.options() };

    let mut planner = Planner::new();
    let run = planner.timed(&job.area, from, &job.goals, &job.options);
    let is_sure = job.options.gives_shortest(job.area.grid());
    let must_measure = run.trip.route.is_found() && (args.compare || !is_sure);
    let shortest =
        must_measure.then(|| planner.shortest_cost(&job.area, from, &job.goals, &job.options));
    if let Some(path) = &args.image {
        image::of_trip(&job.area, job.frame(&run.trip).0, &run.trip, job.ends(&run.trip))
            .write(path)?;
    }
    let runs = args.compare.then(|| planner.compare(&job.area, from, &job.goals, &job.options));
    match (runs, request.level.json) {
        (runs, true) => {
            // Where there is no route, every algorithm has the same reason.
            let why = run.trip.why(&job.area, from, &job.goals);
            for run in runs.as_deref().unwrap_or(std::slice::from_ref(&run)) {
                print_json(&job.line(run, shortest, why.clone(), args.compare))?;
            }
        }
        (Some(runs), false) => print(&job.table(&runs, &run.trip, shortest))?,
        (None, false) => print(&job.text(&run, shortest))?,
    }
    Ok(run.trip.route.is_found())
}
