use std::fs;

use image::RgbaImage;
use tempfile::TempDir;

use super::*;

const BUILT_IN: [usize; 2] = [128, 128];

/// A theme folder with blank pictures of these sizes.
fn theme(pictures: &[(&str, u32, u32)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for &(name, width, height) in pictures {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        RgbaImage::new(width, height).save(path).unwrap();
    }
    folder
}

fn sizes(ctx: &Context, kind: Kind) -> Vec<[usize; 2]> {
    Sprites::animation(ctx, kind).0.iter().map(TextureHandle::resolution).collect()
}

#[test]
fn every_picture_in_the_assets_is_compiled_in() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sprites");
    let (kinds, faults) = folder::read(&assets);
    assert!(faults.is_empty(), "{faults:?}");
    assert_eq!(kinds.len(), fs::read_dir(assets).unwrap().count());
    for (kind, pictures) in kinds {
        assert!(built_in::pictures(kind) == pictures, "{kind:?}");
    }
}

#[test]
fn a_theme_replaces_only_the_kinds_that_it_has() {
    let folder = theme(&[("bomb/0.png", 16, 16), ("bomb/1.PNG", 8, 20), ("player/0.png", 1024, 2)]);
    fs::write(folder.path().join("bomb/notes.txt"), "left alone").unwrap();
    let ctx = Context::default();
    assert_eq!(Sprites::install(&ctx, Some(folder.path())), [""; 0]);
    assert_eq!(sizes(&ctx, Kind::Bomb), [[16, 16], [8, 20]]);
    assert_eq!(sizes(&ctx, Kind::PlayerLeft), [[512, 1]]);
    assert_eq!(sizes(&ctx, Kind::Kick), [BUILT_IN]);
    assert!(sizes(&ctx, Kind::Helmet).is_empty(), "the theme's player wears no built-in helmet");
    assert_eq!(sizes(&ctx, Kind::Box), [BUILT_IN]);
}

#[test]
fn a_broken_huge_or_missing_picture_is_named_and_its_kind_falls_back() {
    let folder = theme(&[("solid/0.png", 5000, 1), ("box/0.png", 9, 9), ("fire/1.png", 9, 9)]);
    let file = |kind: &str, name: &str| folder.path().join(kind).join(name);
    fs::write(file("box", "1.png"), "not a picture").unwrap();
    let ctx = Context::default();
    let messages = Sprites::install(&ctx, Some(folder.path()));
    let expected = [
        (file("solid", "0.png"), "is 5000 x 1 pixels"),
        (file("box", "1.png"), "is not a valid PNG image"),
        (file("fire", "0.png"), "is missing"),
    ];
    assert_eq!(messages.len(), expected.len());
    for (message, (path, cause)) in messages.iter().zip(expected) {
        assert!(message.starts_with(&format!("{} {cause}", path.display())), "{message}");
    }
    assert_eq!(sizes(&ctx, Kind::Box), [BUILT_IN]);
}

#[test]
fn a_folder_that_is_no_theme_is_named() {
    let empty = theme(&[]);
    let typo = empty.path().join("typo");
    for (path, start) in [
        (empty.path(), format!("{} contains no image folders", empty.path().display())),
        (&typo, format!("Couldn't read {}", typo.display())),
    ] {
        let messages = Sprites::install(&Context::default(), Some(path));
        assert!(messages[0].starts_with(&start), "{messages:?}");
    }
}
