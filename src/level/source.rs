use std::fmt;

/// One thing that is painted or placed on a layer.
#[derive(Clone, Copy)]
pub(super) enum Mark<'a> {
    Value(i32),
    Tile { tags: &'a [&'a str], auto: bool },
    Entity(&'a str),
}

/// Something that can be given the role of wall, floor or terrain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Source {
    /// Whatever is on a layer.
    Layer(String),
    /// One value of an IntGrid layer. Number 0 is its empty cells.
    Value {
        layer: String,
        number: i32,
        name: Option<String>,
    },
    /// Tiles with a tag. Those that rules placed count only with `auto`.
    Tag {
        name: String,
        auto: bool,
    },
    Entity(String),
}

impl Source {
    pub fn empty_cells(layer: &str) -> Self {
        Self::Value {
            layer: layer.to_owned(),
            number: 0,
            name: None,
        }
    }

    pub fn tag(name: &str) -> Self {
        Self::Tag {
            name: name.to_owned(),
            auto: false,
        }
    }

    pub fn is_layer(&self) -> bool {
        matches!(self, Self::Layer(_))
    }

    /// The one layer that it lies on, if it is tied to one.
    pub fn layer(&self) -> Option<&str> {
        match self {
            Self::Layer(layer) | Self::Value { layer, .. } => Some(layer),
            Self::Tag { .. } | Self::Entity(_) => None,
        }
    }

    /// Whether `other` is this, or a part of this.
    pub fn includes(&self, other: &Self) -> bool {
        self == other || self.is_layer() && self.layer() == other.layer()
    }

    /// Whether it takes in a mark on a layer.
    pub fn covers(&self, layer: &str, mark: Mark) -> bool {
        match (self, mark) {
            (Self::Layer(_), Mark::Value(0)) => false,
            (Self::Layer(name), _) => name == layer,
            (
                Self::Value {
                    layer: name,
                    number,
                    ..
                },
                Mark::Value(value),
            ) => *number == value && name == layer,
            (Self::Tag { name, auto: any }, Mark::Tile { tags, auto }) => {
                (*any || !auto) && tags.contains(&name.as_str())
            }
            (Self::Entity(name), Mark::Entity(entity)) => name == entity,
            _ => false,
        }
    }

    /// The name by which a user asks for it.
    pub fn flag(&self) -> String {
        match self {
            Self::Layer(name) | Self::Entity(name) | Self::Tag { name, .. } => name.clone(),
            Self::Value {
                layer,
                name: Some(name),
                ..
            } => format!("{layer}:{name}"),
            Self::Value { layer, number, .. } => format!("{layer}:{number}"),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(f, "layer {name}"),
            Self::Value {
                layer, number: 0, ..
            } => write!(f, "empty cells of {layer}"),
            Self::Value { .. } => f.write_str(&self.flag()),
            Self::Tag { name, .. } => write!(f, "tiles tagged {name}"),
            Self::Entity(name) => write!(f, "{name} entities"),
        }
    }
}
