//! Reads each of a project's images once, and makes textures.

use std::{collections::HashMap, rc::Rc};

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
};
use image::{Pixel, Rgb, RgbaImage, imageops};

use crate::{formats::image::MAX_SIDE, level::Project};

/// Pixel art that is enlarged this much, and then shrunk smoothly, is sharp and even at any zoom.
pub const SHARP: u32 = 3;

pub struct Images<'a> {
    project: &'a Project,
    read: Box<dyn FnMut(&str) -> Option<RgbaImage> + 'a>,
    known: HashMap<&'a str, Option<Rc<RgbaImage>>>,
    pub missing: Vec<String>,
}

impl<'a> Images<'a> {
    pub fn new(project: &'a Project, read: impl FnMut(&str) -> Option<RgbaImage> + 'a) -> Self {
        Self { project, read: Box::new(read), known: HashMap::new(), missing: Vec::new() }
    }

    pub fn get(&mut self, path: &'a str) -> Option<Rc<RgbaImage>> {
        let load = || {
            let image = (self.read)(path);
            (self.missing).extend(image.is_none().then(|| path.to_owned()));
            image.map(Rc::new)
        };
        self.known.entry(path).or_insert_with(load).clone()
    }

    pub fn tileset(&mut self, number: usize) -> Option<Rc<RgbaImage>> {
        self.get(self.project.tilesets.get(number)?.path.as_deref()?)
    }
}

/// A part of an image, if it makes a texture.
pub fn crop(image: &RgbaImage, corner: IVec2, size: IVec2) -> Option<RgbaImage> {
    let [corner, size] = [corner, size].map(|it| it.max(IVec2::ZERO).as_uvec2());
    let part = imageops::crop_imm(image, corner.x, corner.y, size.x, size.y).to_image();
    Some(part).filter(|part| !part.is_empty() && part.width().max(part.height()) <= MAX_SIDE)
}

/// Lays an image on a colour.
pub fn flatten(image: &mut RgbaImage, color: [u8; 3]) {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let above = std::mem::replace(pixel, Rgb(color).to_rgba());
        pixel.blend(&above);
    }
}

/// An image for the graphics adapter, enlarged `scale` times if that fits.
pub fn texture(mut pixels: RgbaImage, scale: u32) -> Image {
    let (width, height) = (pixels.width() * scale, pixels.height() * scale);
    if scale > 1 && width.max(height) <= MAX_SIDE {
        pixels = RgbaImage::from_fn(width, height, |x, y| pixels[(x / scale, y / scale)]);
    }
    let mut image = Image::from_dynamic(pixels.into(), true, RenderAssetUsages::RENDER_WORLD);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        min_filter: ImageFilterMode::Linear,
        ..ImageSamplerDescriptor::nearest()
    });
    image
}
