//! All that the panel and the bars may tell of.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    level::Settings,
    plugin::Agent,
    search::Algorithm,
    window::{
        input::pointer::Hover,
        scene::{
            camera::Framing, crowd::Critter, edits::Edited, levels::ShownArt, locks::LockProgress,
            player::Player,
        },
        state::{
            action::Action,
            clock::Clock,
            comparison::Comparison,
            document::Document,
            findings::Findings,
            inquiry::Inquiry,
            playback::Playback,
            selection::{Selection, Trouble},
            study::Study,
            toggles::Toggles,
        },
        worker::Busy,
    },
};

/// The number of the part of the panel that is unfolded.
#[derive(Resource, Default)]
pub struct OpenFold(pub Option<usize>);

#[derive(SystemParam)]
pub struct Readout<'w, 's> {
    pub selection: Res<'w, Selection>,
    pub document: Res<'w, Document>,
    pub trouble: Res<'w, Trouble>,
    pub inquiry: Res<'w, Inquiry>,
    pub study: Res<'w, Study>,
    pub comparison: Res<'w, Comparison>,
    pub playback: Res<'w, Playback>,
    pub toggles: Res<'w, Toggles>,
    pub findings: Res<'w, Findings>,
    pub progress: Res<'w, LockProgress>,
    pub clock: Res<'w, Clock>,
    pub framing: Res<'w, Framing>,
    pub art: Res<'w, ShownArt>,
    pub hover: Res<'w, Hover>,
    pub busy: Res<'w, Busy>,
    pub open_fold: Res<'w, OpenFold>,
    pub player: Single<'w, 's, &'static Agent, With<Player>>,
    pub critters: Query<'w, 's, (), With<Critter>>,
    pub edits: Query<'w, 's, (), With<Edited>>,
    pub buttons: Query<'w, 's, (&'static Action, &'static Interaction)>,
}

impl Readout<'_, '_> {
    pub fn settings(&self) -> &Settings {
        &self.document.settings
    }

    /// The algorithm that runs. One that cannot search this view gives way to the default.
    pub fn algorithm(&self) -> Algorithm {
        let chosen = Some(self.settings().options().effective_algorithm());
        chosen.filter(|it| self.document.algorithms().contains(it)).unwrap_or_default()
    }

    /// Whether the player goes by steps, so that the rules for steps apply.
    pub fn steps(&self) -> bool {
        !self.document.has_gravity()
    }
}

/// An algorithm as people write it.
pub fn title(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Auto => "Auto",
        Algorithm::AStar => "A*",
        Algorithm::Dijkstra => "Dijkstra",
        Algorithm::BreadthFirst => "Breadth-first",
        Algorithm::DepthFirst => "Depth-first",
        Algorithm::Greedy => "Greedy",
        Algorithm::Bidirectional => "Two-way A*",
        Algorithm::JumpPoint => "Jump points",
        Algorithm::Theta => "Theta*",
    }
}

pub fn duration(time: Duration) -> String {
    // A browser's clock is coarse.
    if time.is_zero() {
        return "< 1 ms".to_owned();
    }
    let millis = time.as_secs_f64() * 1e3;
    format!("{millis:.*} ms", if millis < 10.0 { 3 } else { 1 })
}

/// `text` with a capital first.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
