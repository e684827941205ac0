use glam::IVec2;

use super::rect::PxRect;

/// An entity placed in a level.
#[derive(Debug, Clone, Default)]
pub struct Entity {
    /// The name of its kind.
    pub name: String,
    /// What tells it from all others.
    pub iid: String,
    /// Where it lies in its level.
    pub rect: PxRect,
    /// Whether its pivot is on its bottom edge, so that it is placed by its feet.
    pub stands: bool,
    /// The tags of its kind.
    pub tags: Vec<String>,
    /// Its custom fields.
    pub fields: Vec<Field>,
    /// Its colour in the editor, as sRGB red, green and blue.
    pub color: [u8; 3],
    /// Its picture in the editor.
    pub tile: Option<EntityTile>,
}

/// The part of a tileset that shows an entity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct EntityTile {
    /// The tileset's place in [`Project::tilesets`](super::Project::tilesets).
    pub tileset: usize,
    /// The part's top-left pixel.
    pub corner: IVec2,
    /// Its size in pixels.
    pub size: IVec2,
}

/// A custom field of an entity or a level.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its value, none if it is unset, or the values of its array.
    pub values: Vec<FieldValue>,
}

/// One value of a [`Field`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// A boolean.
    Bool(bool),
    /// An integer or a float.
    Number(f64),
    /// A string, a file path or a colour.
    Text(String),
    /// The name of an enum's value.
    Enum(String),
    /// The iid of an entity.
    Reference(String),
    /// A cell of the entity's layer, in its level.
    Point(PxRect),
    /// A part of a tileset.
    Tile(EntityTile),
}

impl FieldValue {
    /// The text, or the name of the enum's value.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Enum(text) => Some(text),
            _ => None,
        }
    }
}

impl Entity {
    /// Every value of every field, each with the field's name.
    pub fn values(&self) -> impl Iterator<Item = (&str, &FieldValue)> {
        (self.fields.iter())
            .flat_map(|field| field.values.iter().map(|value| (&*field.name, value)))
    }
}
