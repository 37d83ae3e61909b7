//! Pictures from PNG files: a built-in set, any kind of which a theme folder can replace.

mod built_in;
mod folder;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use eframe::egui::{
    Color32, ColorImage, Context, Id, Painter, Pos2, Rect, TextureFilter, TextureHandle,
    TextureOptions, pos2,
};

use crate::connection::model::EntityKind;

/// All of a texture, in its own coordinates.
pub(super) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
const LOOP_PICTURES_A_SECOND: f32 = 8.0;
/// Pictures up to this side, in pixels, are pixel art, and are enlarged without blur.
const PIXEL_ART_SIDE: usize = 48;

/// A player facing each way, in the order of a helmet's pictures.
pub(super) const WALKING: [Kind; 4] =
    [Kind::Player, Kind::PlayerUp, Kind::PlayerLeft, Kind::PlayerRight];

/// A kind of thing that has a folder of pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Floor,
    Solid,
    Box,
    ExitShut,
    ExitOpen,
    Bomb,
    Fire,
    Enemy,
    Player,
    PlayerUp,
    PlayerLeft,
    PlayerRight,
    Helmet,
    Ghost,
    Wall,
    ExtraBomb,
    ExtraReach,
    ExtraSpeed,
    Kick,
    ExtraLife,
    EnemyChaser,
    EnemyGhost,
    FloorCave,
    FloorForge,
    SolidCave,
    SolidForge,
    Scenery,
    SceneryCave,
    SceneryForge,
}

impl Kind {
    pub fn of_power_up(kind: EntityKind) -> Option<Self> {
        match kind {
            EntityKind::ExtraBomb => Some(Self::ExtraBomb),
            EntityKind::ExtraReach => Some(Self::ExtraReach),
            EntityKind::ExtraSpeed => Some(Self::ExtraSpeed),
            EntityKind::Kick => Some(Self::Kick),
            EntityKind::ExtraLife => Some(Self::ExtraLife),
            _ => None,
        }
    }
}

/// The sprites of one window.
#[derive(Clone, Default)]
pub struct Sprites {
    loaded: HashMap<Kind, Animation>,
}

impl Sprites {
    /// Reads a theme from `folder`, or from the folder `theme` beside the program if there is one.
    ///
    /// Gives a sentence for each fault. A kind that is missing or at fault keeps its built-in pictures.
    pub fn install(ctx: &Context, folder: Option<&Path>) -> Vec<String> {
        let Some(folder) = folder.map(Path::to_owned).or_else(beside_the_program) else {
            return Vec::new();
        };
        let (kinds, faults) = folder::read(&folder);
        let mut loaded: HashMap<_, _> = kinds
            .into_iter()
            .map(|(kind, pictures)| (kind, Animation::new(ctx, pictures)))
            .collect();
        // A theme's player must not turn into the built-in one on turning round.
        if let Some(player) = loaded.get(&Kind::Player).cloned() {
            for side in WALKING {
                loaded.entry(side).or_insert_with(|| player.clone());
            }
        }
        // The built-in helmet fits only the built-in player.
        if WALKING.iter().any(|kind| loaded.contains_key(kind)) {
            loaded.entry(Kind::Helmet).or_insert_with(|| Animation::new(ctx, Vec::new()));
        }
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Self { loaded }));
        faults.iter().map(ToString::to_string).collect()
    }

    /// Built-in pictures are decoded when first needed, which keeps them out of the start-up time.
    pub(super) fn animation(ctx: &Context, kind: Kind) -> Animation {
        let known = Self::with(ctx, |sprites| sprites.loaded.get(&kind).cloned());
        known.unwrap_or_else(|| {
            let animation = Animation::new(ctx, built_in::pictures(kind));
            Self::with(ctx, |sprites| sprites.loaded.insert(kind, animation.clone()));
            animation
        })
    }

    fn with<T>(ctx: &Context, work: impl FnOnce(&mut Self) -> T) -> T {
        ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
    }
}

fn beside_the_program() -> Option<PathBuf> {
    Some(env::current_exe().ok()?.with_file_name("theme")).filter(|folder| folder.is_dir())
}

/// The pictures of one kind, in order.
#[derive(Clone)]
pub(super) struct Animation(Arc<[TextureHandle]>);

impl Animation {
    fn new(ctx: &Context, pictures: Vec<ColorImage>) -> Self {
        Self(pictures.into_iter().map(|picture| load_texture(ctx, picture)).collect())
    }

    /// The picture at this share of one run through.
    pub fn at(&self, share: f32) -> Option<&TextureHandle> {
        self.0.get((share * self.0.len() as f32) as usize).or(self.0.last())
    }

    pub fn all(&self) -> &[TextureHandle] {
        &self.0
    }

    pub fn looped(&self, seconds: f32) -> Option<&TextureHandle> {
        self.0.get(((seconds * LOOP_PICTURES_A_SECOND) as usize).checked_rem(self.0.len())?)
    }
}

pub fn load_texture(ctx: &Context, picture: ColorImage) -> TextureHandle {
    let mut options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Nearest));
    if picture.width().max(picture.height()) <= PIXEL_ART_SIDE {
        options.magnification = TextureFilter::Nearest;
    }
    ctx.load_texture("sprite", picture, options)
}

/// Paints a texture as large as fits into `rect` without changing its shape.
pub fn paint_texture(painter: &Painter, texture: &TextureHandle, rect: Rect) {
    paint_tinted(painter, texture, rect, Color32::WHITE);
}

pub(super) fn paint_tinted(painter: &Painter, texture: &TextureHandle, rect: Rect, tint: Color32) {
    let size = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
    painter.image(texture.id(), Rect::from_center_size(rect.center(), size), WHOLE, tint);
}

/// Paints a power-up as the field shows it. Any other kind of entity paints nothing.
pub fn paint_power_up(painter: &Painter, kind: EntityKind, rect: Rect) {
    let animation = Kind::of_power_up(kind).map(|kind| Sprites::animation(painter.ctx(), kind));
    if let Some(texture) = animation.as_ref().and_then(|animation| animation.at(0.0)) {
        paint_texture(painter, texture, rect);
    }
}
