//! What is on show. A selection is read in full before it is taken up, so that a bad change never
//! replaces a good level.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    action::{Act, Action},
    far_ends,
    layout::WorldLayout,
    selection::{NO_WALLS, Selection, Trouble, walls_or_none},
};
use crate::{
    formats,
    grid::Coord,
    level::{Area, LevelError, Placed, Setting, Settings},
    platform::SideSearcher,
    search::{Algorithm, Options},
    window::{art::Art, phase::FramePhase, worker::Worker},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Loaded>()
        .init_resource::<Trouble>()
        .add_systems(Startup, |mut loads: MessageWriter<Loaded>| {
            loads.write(Loaded::Scene);
        })
        .add_systems(Update, load.in_set(FramePhase::Load));
}

/// A new document is on show, and this is how much is new in it. Each kind includes those before it.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loaded {
    /// The rules.
    Rules,
    /// What is taken for walls, or the view.
    Roles,
    /// The files.
    Save,
    /// One level has given way to the whole world, or the reverse.
    Extent,
    /// It is another level or project.
    Scene,
}

/// The most that is new among the messages.
pub fn newest(loads: &mut MessageReader<Loaded>) -> Option<Loaded> {
    loads.read().copied().max()
}

/// A start and goals, as world positions, so that they outlast a change of node size.
#[derive(Clone, Default, PartialEq)]
pub struct Endpoints {
    pub start: Option<Vec2>,
    pub goals: Vec<Vec2>,
}

impl Endpoints {
    pub fn new(layout: &WorldLayout, area: &Area, start: Option<Coord>, goals: &[Coord]) -> Self {
        Self {
            start: start.and_then(|node| layout.centre(area, node)),
            goals: Vec::from_iter(goals.iter().filter_map(|&node| layout.centre(area, node))),
        }
    }
}

#[derive(Resource)]
pub struct Document {
    pub selection: Selection,
    /// The settings in force.
    pub settings: Settings,
    /// The levels as the files have them, with no edits.
    pub area: Area,
    pub layout: Arc<WorldLayout>,
    /// What might be the walls, if the project's names do not say.
    pub candidates: Vec<String>,
    /// The levels' own player and goals.
    pub authored: Endpoints,
    /// Those, and stand-ins for any that the levels lack.
    pub defaults: Endpoints,
    /// Art that has yet to be shown.
    pub new_art: Option<Art>,
}

impl Document {
    /// Reads a selection. It leaves out the art and the ends, where `news` says that they stay.
    pub fn read(selection: Selection, news: Loaded) -> Result<Self, LevelError> {
        let (reader, mut settings) = (selection.reader(), selection.in_force());
        let read = |settings: &Settings| reader.area(selection.scope(), settings);
        let unaided = Settings { walls: selection.given.walls.clone(), ..settings.clone() };
        let candidates = match read(&unaided) {
            Err(LevelError::UnclearWalls { candidates }) => {
                [candidates, vec![NO_WALLS.into()]].concat()
            }
            _ => Vec::new(),
        };
        let area = walls_or_none(&mut settings, read)?;
        let layout = Arc::new(WorldLayout::new(&area.levels, selection.level));

        let (mut start, mut goals) = area.default_ends(&selection.home().iid);
        let authored = Endpoints::new(&layout, &area, start, &goals);
        if let Some(home) = area.find(&selection.home().iid).filter(|_| news > Loaded::Rules) {
            start = start.or_else(|| far_ends::start(&area, home, &goals).or(Some(home.origin)));
            if goals.is_empty() {
                goals.extend(start.map(|it| far_ends::furthest(&area, home, it).unwrap_or(it)));
            }
        }
        let mut levels = Vec::from_iter(area.levels.iter().map(|level| level.number));
        levels.sort_by_key(|&level| level != selection.level);
        let image = |path: &str| formats::image::decode(&selection.file.read_image(path)?);
        Ok(Self {
            new_art: (news >= Loaded::Save).then(|| Art::paint(reader, &levels, image)),
            defaults: Endpoints::new(&layout, &area, start, &goals),
            authored,
            candidates,
            layout,
            area,
            settings,
            selection,
        })
    }

    /// Whether the walls are still to be chosen. Until then there is no route.
    pub fn is_asking(&self) -> bool {
        !self.candidates.is_empty() && self.selection.settings.walls.is_empty()
    }

    /// Whether the player runs and jumps, and so does not go by the rules for steps.
    pub fn has_gravity(&self) -> bool {
        self.area.board.moves().is_some()
    }

    /// Whether one search could take more than a frame.
    pub fn is_large(&self) -> bool {
        let most = if self.has_gravity() { 30_000 } else { 150_000 };
        self.area.grid().width() * self.area.grid().height() > most
    }

    /// The algorithms that can search this view.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        let can_search = |&algorithm: &Algorithm| {
            let options = Options { algorithm, ..default() };
            !self.has_gravity() || SideSearcher::objection(&options).is_none()
        };
        Algorithm::ALL.iter().copied().filter(can_search).collect()
    }

    /// The levels with their places in the world.
    pub fn levels(&self) -> impl Iterator<Item = (&Placed, Rect)> {
        (self.area.levels.iter()).zip(self.layout.0.values().copied())
    }

    pub fn node_size(&self) -> f32 {
        self.area.roles.node_size as f32
    }
}

/// How much of `new` would be new after `old`, if anything.
fn news(old: &Selection, new: &Selection) -> Option<Loaded> {
    let differences = old.in_force().differences(&new.in_force());
    let rules = differences.map(|setting| match setting {
        Setting::Walls | Setting::View => Loaded::Roles,
        _ => Loaded::Rules,
    });
    let is_same_level =
        old.level == new.level && old.save == new.save || old.home().iid == new.home().iid;
    let others = [
        (old.costs_off != new.costs_off, Loaded::Rules),
        (old.save != new.save, Loaded::Save),
        (old.whole_world != new.whole_world, Loaded::Extent),
        (old.opening != new.opening || !is_same_level, Loaded::Scene),
    ];
    rules.chain(others.into_iter().filter_map(|(is_new, news)| is_new.then_some(news))).max()
}

fn load(
    mut worker: Worker<u64, (Selection, Loaded, Result<Document, LevelError>)>,
    mut selection: ResMut<Selection>,
    (mut document, mut trouble): (ResMut<Document>, ResMut<Trouble>),
    (mut acts, mut loads): (MessageReader<Act>, MessageWriter<Loaded>),
    (mut reads, mut latest): (Local<u64>, Local<Option<Act>>),
) {
    *latest = acts.read().last().copied().or(*latest);
    let Some(extent) = news(&document.selection, &selection) else {
        worker.cancel();
        return;
    };
    let reading = || {
        let selection = selection.clone();
        move || (selection.clone(), extent, Document::read(selection, extent))
    };
    let Some((tried, extent, read)) = worker.poll("Reading the level", *reads, reading) else {
        return;
    };
    *reads += 1;
    match read {
        Ok(mut read) => {
            if extent == Loaded::Rules {
                read.defaults = document.defaults.clone();
            }
            *document = read;
            loads.write(extent);
        }
        // Something else has been asked for meanwhile.
        Err(_) if news(&tried, &selection).is_some() => {}
        Err(error) if tried.save != document.selection.save => {
            trouble.file = Some(error.to_string());
            *selection = document.selection.clone();
        }
        Err(error) => {
            trouble.action = Some(error.to_string());
            match *latest {
                // A level that cannot be read is named, and passed over.
                Some(act)
                    if act.action == Action::Level && tried.level != document.selection.level =>
                {
                    selection.turn_level(act)
                }
                _ => *selection = document.selection.clone(),
            }
        }
    }
}
