//! The kinds of image that LDtk takes for tilesets.

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;

/// The longest side that every graphics adapter takes for a texture.
pub const MAX_SIDE: u32 = 8192;

/// A PNG, JPEG, GIF or Aseprite file.
pub fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    let image = image::load_from_memory(bytes).map(|image| image.into_rgba8());
    image.ok().or_else(|| decode_aseprite(bytes)).filter(|image| !image.is_empty())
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
        file.load_image(cel.image_index, &mut blank(cel.size)?).ok()?;
    }
    let mut image = blank(file.size())?;
    file.render_frame(0, &mut image, &LayerSelection::Visible).ok()?;
    Some(image)
}
