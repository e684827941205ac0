//! What names mean. `docs/names.md` lists the same table for users.

use std::{collections::HashMap, sync::LazyLock};

use heck::ToSnakeCase;

use crate::level::names::singular;

/// A kind of word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// Blocks, whatever stands beside it: `WaterCollision`.
    Solid,
    /// Blocks, unless the rest of the name says otherwise: `BackgroundWall`.
    Wall,
    /// Blocks from the top, and is scenery from the side.
    Thing,
    /// Blocks as a value, but as an entity is mostly the camera's.
    Edge,
    /// Floor from the top, and solid from the side.
    Ground,
    /// Says outright that it can be walked on.
    Walkable,
    /// Can be walked on or through.
    Way,
    Stairs,
    Ladder,
    Platform,
    /// Neither wall nor floor.
    Empty,
    Door,
    Hazard,
    /// A hazard from the top, and swum through from the side.
    Water,
    Key,
    /// Works something else.
    Button,
    /// Lies about, to be collected or touched.
    Pickup,
    Enemy,
    /// Only side views have it.
    Leap,
    Decor,
    /// Turns a wall into a way, and the reverse.
    Not,
    /// Turns a wall into a way.
    Gap,
    Player,
    Start,
    Spawn,
    Goal,
    Target,
    Exit,
    Teleporter,
    /// In the name of a field: where a link leads.
    Destination,
    /// In the name of a field: what it takes to open.
    Lock,
    /// Adds nothing to a name.
    Filler,
    Unknown,
}
use Word::*;

#[rustfmt::skip]
const TABLE: &[(Word, &str)] = &[
    (Solid, "solid collision collider collide collidable colision collison obstacle impassable"),
    (Wall, "wall block blocked blocker blocking barrier"),
    (Thing, "tree rock boulder fence hedge cliff mountain pillar column building house crate barrel \
             statue gravestone bookshelf"),
    (Edge, "border boundary bound ceiling oob"),
    (Ground, "ground terrain grass dirt soil earth sand snow stone brick wood metal"),
    (Walkable, "floor walkable walk passable path open free"),
    (Way, "road street mud swamp ice carpet rug corridor hallway"),
    (Stairs, "stair staircase entrance transition"),
    (Ladder, "ladder rope vine chain climb climbable"),
    (Platform, "platform oneway semisolid jumpthrough bridge"),
    (Empty, "air empty none nothing void"),
    (Door, "door gate"),
    (Hazard, "lava acid fire spike trap hazard damage harmful deadly death kill pit hole saw sawblade"),
    (Water, "water swim"),
    (Key, "key keycard"),
    (Button, "switch button lever plate trigger sensor"),
    (Pickup, "coin pickup item chest gem collectible collectable power powerup ability upgrade checkpoint"),
    (Enemy, "enemy mob boss monster"),
    (Leap, "jump jumper spring slope trampoline gravity"),
    (Decor, "background bg backdrop decor decoration deco decal detail shadow overlay sky"),
    (Not, "no non not un stop"),
    (Gap, "fake through"),
    (Player, "player hero"),
    (Start, "start starting"),
    (Spawn, "spawn"),
    (Goal, "goal win victory"),
    (Target, "target end finish"),
    (Exit, "exit next"),
    (Teleporter, "teleporter teleport portal warp"),
    (Destination, "destination dest to goto link linked connection other pair"),
    (Lock, "lock locked unlock unlocked require required requirement need depend opened closed by"),
    (Filler, "layer int grid tile tileset map mask entity object level main point position pos \
              location marker spawner flag area zone box left right up down horizontal vertical dtk ldtk"),
];

static WORDS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
    let each = |&(kind, words): &(Word, &'static str)| words.split(' ').map(move |w| (w, kind));
    TABLE.iter().flat_map(each).collect()
});

fn look_up(word: &str) -> Option<Word> {
    WORDS.get(word).or_else(|| WORDS.get(singular(word).as_str())).copied()
}

/// Splits words that are run together, so that `STONEWALL` reads as `StoneWall` does.
fn split(word: &str) -> Vec<Word> {
    const LONGEST_NAME: usize = 40;
    if let Some(kind) = look_up(word) {
        return vec![kind];
    }
    let longest_known_end = (2..word.len().min(LONGEST_NAME))
        .filter(|_| word.len() <= LONGEST_NAME)
        .filter_map(|at| word.split_at_checked(at))
        .find_map(|(head, tail)| Some((head, tail, look_up(tail)?)));
    let Some((head, tail, kind)) = longest_known_end else {
        return vec![Unknown];
    };
    let mut kinds = split(head);
    // Short matches are chance: `legend` is no end, and `restart` no start.
    if kinds.contains(&Unknown) && (head.len() < 3 || tail.len() < 4) {
        return vec![Unknown];
    }
    kinds.push(kind);
    kinds
}

/// The words of a name that carry meaning.
#[derive(Debug, Clone, Default)]
pub struct Words(Vec<Word>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut name = name.to_snake_case();
        for phrase in ["one_way", "semi_solid", "jump_through"] {
            name = name.replace(phrase, &phrase.replace('_', ""));
        }
        let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
        Self(words.flat_map(split).filter(|&word| word != Filler).collect())
    }

    pub fn has(&self, kinds: &[Word]) -> bool {
        self.0.iter().any(|word| kinds.contains(word))
    }

    /// English puts the noun last, so `WallJump` and `Wall_tops` are no walls.
    pub fn noun(&self) -> Word {
        self.0.last().copied().unwrap_or(Unknown)
    }

    /// What the name means for something painted. A material only describes: `Wall_stone`.
    pub fn meaning(&self) -> Word {
        let is_noun = |word: &&Word| !matches!(word, Unknown | Ground | Destination | Lock | Leap);
        match self.0.iter().rfind(is_noun) {
            _ if self.has(&[Not]) && self.has(&[Walkable]) => Wall,
            _ if self.has(&[Not, Gap, Button]) => Way,
            _ if self.has(&[Platform]) && self.has(&[Solid, Wall]) => Platform,
            _ if self.has(&[Solid]) => Wall,
            _ if self.has(&[Decor]) => Decor,
            Some(Edge) => Thing,
            Some(
                &noun @ (Wall | Thing | Walkable | Empty | Hazard | Water | Ladder | Platform),
            ) => noun,
            Some(_) => Way,
            None if self.has(&[Ground]) => Ground,
            None => Unknown,
        }
    }

    /// Whether it names a wall, and not something to do with one, such as a power to climb it.
    pub fn is_wall_itself(&self) -> bool {
        self.meaning() == Wall
            && matches!(self.noun(), Solid | Wall | Ground | Walkable)
            && !self.has(&[Pickup])
    }

    /// The place in `kinds` of the name's best word, if it has no other words.
    pub fn rank(&self, kinds: &[Word]) -> Option<usize> {
        let places = self.0.iter().map(|word| kinds.iter().position(|kind| kind == word));
        places.collect::<Option<Vec<_>>>()?.into_iter().min()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_the_table() {
        let manual = include_str!("../../../docs/names.md");
        for (kind, words) in super::TABLE {
            let row = format!("| {kind:?} | {} |", words.replace(' ', ", "));
            assert!(manual.contains(&row), "{row}");
        }
    }
}
