//! Decoding a project's images, and encoding the ones that are drawn.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    io::Cursor,
    rc::Rc,
};

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use bevy::math::URect;
use image::{ImageFormat, RgbaImage, imageops};

use super::{Project, built_in, files};

/// The longest side that every graphics adapter takes for a texture.
pub(super) const MAX_SIDE: u32 = 8192;

/// The images that one call of [`Project::art`] reads and makes.
pub(super) struct Images<'a> {
    project: &'a Project,
    read: HashMap<&'a str, Option<Rc<RgbaImage>>>,
    /// The paths that could not be read, as the project gives them.
    pub missing: Vec<String>,
    /// PNG files by their made-up names.
    pub made: BTreeMap<String, Vec<u8>>,
}

impl<'a> Images<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            read: HashMap::new(),
            missing: Vec::new(),
            made: BTreeMap::new(),
        }
    }

    /// The image at a path relative to the project.
    pub fn get(&mut self, relative: &'a str) -> Option<Rc<RgbaImage>> {
        let load = || {
            let image = match &self.project.path {
                Some(path) => files::read(&files::beside(path, relative))
                    .ok()
                    .and_then(|b| decode(&b)),
                None => built_in::image(relative).and_then(decode),
            };
            self.missing
                .extend(image.is_none().then(|| relative.to_owned()));
            image.map(Rc::new)
        };
        self.read.entry(relative).or_insert_with(load).clone()
    }

    /// Keeps an image, and returns a name that no other content has.
    pub fn add(&mut self, image: &RgbaImage) -> String {
        let mut hasher = DefaultHasher::new();
        (image.dimensions(), image.as_raw()).hash(&mut hasher);
        let name = format!("{:016x}.png", hasher.finish());
        self.made.entry(name.clone()).or_insert_with(|| png(image));
        name
    }
}

/// The part of an image within a rectangle, if that makes a texture.
pub(super) fn crop(image: &RgbaImage, rect: URect) -> Option<RgbaImage> {
    let size = rect.max.saturating_sub(rect.min);
    let part = imageops::crop_imm(image, rect.min.x, rect.min.y, size.x, size.y).to_image();
    Some(part).filter(|part| !part.is_empty() && part.width().max(part.height()) <= MAX_SIDE)
}

/// An image as a PNG file.
pub(crate) fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::Png)
        .expect("an image with pixels encodes into memory");
    bytes.into_inner()
}

fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    let image = image::load_from_memory(bytes).map(|image| image.into_rgba8());
    image
        .ok()
        .or_else(|| decode_aseprite(bytes))
        .filter(|image| !image.is_empty())
}

/// The first frame, as LDtk shows it.
fn decode_aseprite(bytes: &[u8]) -> Option<RgbaImage> {
    let file = AsepriteFile::load(bytes).ok()?;
    let blank = |(width, height): (u16, u16)| {
        (u32::from(width.max(height)) <= MAX_SIDE)
            .then(|| RgbaImage::new(width.into(), height.into()))
    };
    // Rendering panics on a damaged cel, so each is tried first.
    for cel in &file.frames().first()?.cels {
        file.load_image(cel.image_index, &mut blank(cel.size)?)
            .ok()?;
    }
    let mut image = blank(file.size())?;
    file.render_frame(0, &mut image, &LayerSelection::Visible)
        .ok()?;
    Some(image)
}
