//! What names mean. `docs/levels.md` lists the same table for users.

use std::{collections::HashMap, sync::LazyLock};

use heck::ToSnakeCase;

/// A kind of word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    /// Blocks, whatever stands beside it: `WaterCollision`.
    Solid,
    /// Blocks, unless the rest of the name says otherwise: `BackgroundWall`.
    Wall,
    /// Blocks in some games and is scenery in others.
    Thing,
    /// Floor from above, solid from the side.
    Ground,
    /// Says outright that it can be walked on.
    Walkable,
    /// Can be walked on or through.
    Way,
    /// Neither wall nor floor.
    Empty,
    Door,
    /// Entered in some games and not in others, so it is left to the user.
    Hazard,
    /// Lies on the floor, or works something else.
    Item,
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
    /// Adds nothing to a name.
    Filler,
    Unknown,
}
use Word::*;

const TABLE: &[(Word, &str)] = &[
    (
        Solid,
        "solid collision collider collide collidable colision collison obstacle impassable",
    ),
    (Wall, "wall block blocked blocker blocking barrier"),
    (
        Thing,
        "tree rock boulder fence hedge cliff mountain pillar column building house ceiling crate \
         border boundary bound",
    ),
    (Ground, "ground grass dirt sand snow stone brick wood metal"),
    (Walkable, "floor walkable walk passable path open free"),
    (
        Way,
        "road street bridge stair ladder rope vine mud swamp ice carpet corridor hallway",
    ),
    (Empty, "air empty none nothing"),
    (Door, "door gate"),
    (
        Hazard,
        "water lava acid fire spike trap hazard damage death kill pit hole void",
    ),
    (Item, "key switch button lever coin pickup checkpoint"),
    (
        Decor,
        "background bg backdrop decor decoration deco detail shadow overlay sky",
    ),
    (Not, "no non not un"),
    (Gap, "oneway way through semi fake trigger sensor"),
    (Player, "player hero"),
    (Start, "start starting"),
    (Spawn, "spawn"),
    (Goal, "goal"),
    (Target, "target end finish"),
    (Exit, "exit"),
    (Teleporter, "teleporter teleport portal warp"),
    (
        Filler,
        "layer int grid tile tileset map mask entity object level main point position pos location \
         marker spawner flag area zone box left right horizontal vertical",
    ),
];

static WORDS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
    let each = |&(kind, words): &(Word, &'static str)| words.split(' ').map(move |w| (w, kind));
    TABLE.iter().flat_map(each).collect()
});

/// A name without its case, separators and plural: names with one key are the same name.
pub(crate) fn key(name: &str) -> String {
    singular(&name.replace(['_', '-', ' '], "").to_lowercase())
}

fn singular(word: &str) -> String {
    const ENDINGS: [(&str, &str); 8] = [
        ("ies", "y"),
        ("sses", "ss"),
        ("shes", "sh"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let replace = |(end, with): &(&str, &str)| Some(format!("{}{with}", word.strip_suffix(end)?));
    ENDINGS
        .iter()
        .find_map(replace)
        .unwrap_or_else(|| word.to_owned())
}

fn look_up(word: &str) -> Option<Word> {
    WORDS
        .get(word)
        .or_else(|| WORDS.get(singular(word).as_str()))
        .copied()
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
fn words(name: &str) -> Vec<Word> {
    name.to_snake_case()
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1)
        .flat_map(split)
        .filter(|&word| word != Filler)
        .collect()
}

/// What a name means as a whole: [`Wall`], [`Thing`], [`Ground`], [`Walkable`], [`Way`],
/// [`Empty`], [`Hazard`], [`Decor`] or [`Unknown`].
pub(super) fn meaning(name: &str) -> Word {
    let words = words(name);
    let has = |word| words.contains(&word);
    // English puts the noun last, and a material only describes it: `WallLadder`, `Wall_stone`.
    let noun = words.iter().rfind(|word| !matches!(word, Unknown | Ground));
    match noun {
        _ if has(Not) && has(Walkable) => Wall,
        _ if has(Not) || has(Gap) => Way,
        _ if has(Solid) => Wall,
        _ if has(Decor) => Decor,
        Some(&noun @ (Wall | Thing | Walkable | Empty | Hazard)) => noun,
        Some(_) => Way,
        None if has(Ground) => Ground,
        None => Unknown,
    }
}

/// Whether the name says that it does not block by itself.
pub(super) fn is_passable(name: &str) -> bool {
    matches!(meaning(name), Walkable | Way | Empty | Hazard | Decor)
}

/// Whether the name is that of a wall, not of something to do with one, as `WallJump` and
/// `Wall_tops` are.
pub(super) fn is_wall_itself(name: &str) -> bool {
    meaning(name) == Wall && matches!(words(name).last(), Some(Solid | Wall | Ground | Walkable))
}

/// Whether the name is just `Floor` or `Walkable`.
pub(super) fn is_floor(name: &str) -> bool {
    matches!(key(name).as_str(), "floor" | "walkable")
}

/// The place in `kinds` of the name's best word, if it has no other words.
fn rank(name: &str, kinds: &[Word]) -> Option<usize> {
    let places = words(name)
        .into_iter()
        .map(|word| kinds.iter().position(|&kind| kind == word));
    places.collect::<Option<Vec<_>>>()?.into_iter().min()
}

/// How surely an entity is the player; lowest is surest.
pub(super) fn player_rank(name: &str) -> Option<usize> {
    rank(name, &[Player, Start, Spawn])
}

/// How surely an entity is a goal; lowest is surest.
pub(super) fn goal_rank(name: &str) -> Option<usize> {
    rank(name, &[Goal, Target, Exit, Player]).filter(|&rank| rank < 3)
}

/// Whether an entity of this name is the player: `Player`, `PlayerStart`, `Hero`, `Start`…
pub fn is_player(name: &str) -> bool {
    player_rank(name).is_some()
}

/// Whether an entity of this name is a goal: `Goal`, `Target`, `End`, `Exit`…
pub fn is_goal(name: &str) -> bool {
    goal_rank(name).is_some()
}

/// Whether an entity of this name is a door: `Door`, `LockedGate`, but not `DoorKey`.
pub fn is_door(name: &str) -> bool {
    words(name).contains(&Door) && !is_item(name)
}

/// Whether an entity of this name is a teleporter: `Teleporter`, `BluePortal`, `Warp`…
pub fn is_teleporter(name: &str) -> bool {
    words(name).contains(&Teleporter) && !is_item(name)
}

/// Whether the name is that of a key, a switch or the like.
pub(super) fn is_item(name: &str) -> bool {
    words(name).last() == Some(&Item)
}

/// The names of the two entities that bound a level.
pub(super) const MARKERS: [&str; 2] = ["BottomLeft", "TopRight"];

/// Whether an entity of this name is `BottomLeft` or `TopRight`.
pub fn is_marker(name: &str) -> bool {
    MARKERS.iter().any(|marker| key(marker) == key(name))
}

/// The items that `wanted` names: those that differ in case alone, else those with its [`key`].
pub(super) fn named<T>(
    items: impl IntoIterator<Item = T>,
    wanted: &str,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let (wanted_key, lowercase) = (key(wanted), wanted.to_lowercase());
    let (close, loose): (Vec<T>, Vec<T>) = items
        .into_iter()
        .filter(|item| key(name(item)) == wanted_key)
        .partition(|item| name(item).to_lowercase() == lowercase);
    if close.is_empty() { loose } else { close }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_the_table() {
        let manual = include_str!("../../docs/levels.md");
        for (kind, words) in super::TABLE {
            let row = format!("| {kind:?} | {} |", words.replace(' ', ", "));
            assert!(manual.contains(&row), "{row}");
        }
    }
}
