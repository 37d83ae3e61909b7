#!/usr/bin/env python3
"""Draws the built-in sprites and the icon into client/assets. Needs rsvg-convert.

A sprite is SVG on a square of 100 units, which is one cell.
"""

import math
import subprocess
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SPRITE_PIXELS = 128
# The scenery is dimmed and in the background, and small pictures keep the page small.
SCENERY_PIXELS = 64
ICON_PIXELS = 256

INK = "#1b1a2b"
SKIN = "#ffd2a6"
HELMET = "#ffc933"
OVERALLS = "#2f7de1"
BOOT = "#5b3a26"
EDGE = f'stroke="{INK}" stroke-width="3" stroke-linejoin="round"'


def oval(x: float, y: float, rx: float, ry: float, fill: str, extra: str = "") -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{fill}" {extra}/>'


def disc(x: float, y: float, radius: float, fill: str, extra: str = "") -> str:
    return oval(x, y, radius, radius, fill, extra)


def square(inset: float, corner: float, fill: str, extra: str = "") -> str:
    side = 100 - 2 * inset
    place = f'x="{inset}" y="{inset}" width="{side}" height="{side}"'
    return f'<rect {place} rx="{corner}" fill="{fill}" {extra}/>'


def shape(path: str, fill: str, extra: str = "") -> str:
    return f'<path d="{path}" fill="{fill}" {extra}/>'


def line(path: str, colour: str, width: float, extra: str = "") -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    stroke = f'stroke="{colour}" stroke-width="{width}"'
    return shape(path, "none", f"{stroke} {ends} {extra}")


def limb(path: str, colour: str, width: float) -> str:
    return line(path, INK, width + 5.5) + line(path, colour, width)


def group(transform: str, *parts: str) -> str:
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def shadow(width: float) -> str:
    return oval(50, 90, width, 7, "#000", 'opacity=".25"')


def burst(outer: float, inner: float, points: int, turn: float, bend: str) -> str:
    """The path of a star round (0, 0). `bend` is L for spikes and Q for billows."""

    def at(step: float, reach: float) -> str:
        angle = turn + step * math.tau / points
        return f"{reach * math.cos(angle):.1f} {reach * math.sin(angle):.1f}"

    rays = (
        f"{bend}{at(n + 0.5, outer * (1 - 0.14 * (n % 2)))} {at(n + 1, inner)}"
        for n in range(points)
    )
    return f"M{at(0, inner)}{''.join(rays)}z"


def floor() -> str:
    tufts = "M17 30l-3-6m7 6v-8m4 8l3-5M66 74l-3-5m7 5v-7m4 7l3-5"
    return (
        square(0, 0, "#8cc276")
        + line(tufts, "#7ab166", 2.5)
        + oval(72, 24, 4, 2.5, "#9bcd85")
        + oval(30, 78, 5, 3, "#9bcd85")
    )


def cave_floor() -> str:
    return (
        square(0, 0, "#86a5c4")
        + line("M14 26l12 4 8-6M62 72l10-5 12 5", "#7593b4", 2.5)
        + oval(72, 24, 6, 3.5, "#98b6d2")
        + oval(28, 76, 4, 2.5, "#98b6d2")
    )


def forge_floor() -> str:
    joints = "M0 50h100M50 0v50M20 50v50M80 50v50"
    return square(0, 0, "#cfa98a") + line(joints, "#b99273", 2.5) + oval(24, 24, 5, 3, "#dab89b")


def solid(gap: str, side: str, top: str, light: str) -> str:
    return (
        square(0, 0, gap)
        + square(2, 8, side)
        + shape("M10 2h80q8 0 8 8v62q0 8-8 8H10q-8 0-8-8V10q0-8 8-8z", top)
        + line("M8 66V12q0-4 4-4h74", light, 4)
        + line("M62 26l-7 11 8 9-4 9M55 37l-10 2M24 62h10", side, 3)
        + line("M34 83v12M68 83v12", gap, 3)
    )


def trees() -> list[str]:
    """The scenery beyond the border. Its pictures are variants, and not an animation."""
    trunk = shadow(28) + limb("M50 88V62", "#7a4c28", 9)
    crown = "".join(disc(x, y, 22, "#2f8a4a", EDGE) for x, y in ((32, 50), (68, 50), (50, 30)))
    fir = "M50 6l22 32H62l22 34H16l22-34H28z"
    return [
        trunk + crown + disc(50, 46, 22, "#2f8a4a") + disc(42, 28, 8, "#4aa862"),
        trunk + shape(fir, "#23714a", EDGE) + line("M48 20l-9 14", "#3f9467", 4),
        shadow(30) + oval(50, 70, 32, 20, "#3d9a55", EDGE) + disc(38, 66, 4, "#ffd6e6"),
    ]


def crystals() -> list[str]:
    def spike(x: float, height: float, tilt: float, colour: str) -> str:
        outline = f"M-11 0v{18 - height}L0 {-height}l11 18V0z"
        face = line(f"M-3 -6v{24 - height}", "#fff", 3, 'opacity=".6"')
        return group(f"translate({x} 88) rotate({tilt})", shape(outline, colour, EDGE), face)

    pairs = (("#57d3e8", "#3aa7cc"), ("#b78cf5", "#8d63d6"))
    clusters = [
        shadow(32) + spike(36, 48, -24, dark) + spike(66, 42, 26, dark) + spike(50, 76, 0, light)
        for light, dark in pairs
    ]
    return [*clusters, shadow(30) + shape("M22 88l8-34 20-14 22 18 6 30z", "#5f7392", EDGE)]


def lava() -> list[str]:
    glow = oval(50, 58, 30, 18, "#f2571d") + oval(46, 56, 15, 8, "#ffc23c")
    cone = shape("M14 88l22-52h28l22 52z", "#5a3c3c", EDGE) + oval(50, 37, 14, 6, "#ff8a24", EDGE)
    return [
        oval(50, 58, 40, 26, "#3d2828", EDGE) + glow,
        shadow(38) + cone + line("M46 42l-3 18 5 10", "#ff8a24", 4),
        line("M12 30l26 14 8 22 34 12M38 44l24-14", "#f2571d", 5),
    ]


def box() -> str:
    nails = (disc(x, y, 2.4, "#5c3617") for x in (12, 88) for y in (12, 81))
    return (
        square(3, 7, "#8a5424", EDGE)
        + shape("M10 4.5h80q5.5 0 5.5 5.5v78h-91V10q0-5.5 5.5-5.5z", "#e0a355")
        + shape("M19 19h62v55H19z", "#a86a2e")
        + line("M35 20v53M50 20v53M65 20v53", "#8a5424", 2.5)
        + shape("M19 74V63l50-44h12v11L31 74z", "#e0a355")
        + line("M19 19h62v55H19zM19 63l50-44M81 30L31 74", "#6e4119", 2.5)
        + line("M20 9h60", "#f4c683", 3)
        + "".join(nails)
    )


def doorway(inside: str) -> str:
    return square(4, 12, "#c9cfdd", EDGE) + square(14, 6, inside, EDGE)


def exit_shut() -> str:
    return (
        doorway("#232338")
        + line("M27 17v66M42 17v66M58 17v66M73 17v66", "#7f89a3", 5)
        + limb("M41 48v-8a9 9 0 0 1 18 0v8", "#e8ebf3", 4)
        + shape("M34 47h32v20q0 5-5 5H39q-5 0-5-5z", "#ef4b4b", EDGE)
        + line("M50 56v7", INK, 5)
    )


def exit_open(picture: int) -> str:
    shades = ("#fffbe0", "#ffef9c", "#ffd95a", "#f2b233")
    stairs = (shape(f"M16 {16 + 17 * n}h68v17H16z", shade) for n, shade in enumerate(shades))
    arrow = shape("M50 24l21 23H59v21H41V47H29z", "#1fae54", EDGE)
    bob = (4, 1, -2, 1)[picture]
    return doorway("#fff") + "".join(stairs) + group(f"translate(0 {bob + 2})", arrow)


def bomb(picture: int) -> str:
    """The fuse burns down, and the shell glows red towards the end."""
    shell = (*["#33364d"] * 5, "#63334a", "#9c3142", "#dc3a38")[picture]
    left = 1 - picture / 8
    x, y = 62 + 20 * left, 28 - 26 * left + 12 * left**2
    spark = group(
        f"translate({x:.1f} {y:.1f})",
        shape(burst(14, 6, 6, picture * 0.5, "L"), "#ff8a24"),
        shape(burst(9, 4, 6, picture * 0.5, "L"), "#fff3a6"),
    )
    fuse = f"M61 30Q{62 + 8 * left:.1f} {28 - 14 * left:.1f} {x:.1f} {y:.1f}"
    return (
        shadow(29)
        + limb(fuse, "#ecd9ac", 3)
        + shape("M53 21l17 8-6 13-17-8z", "#9aa3b8", EDGE)
        + disc(48, 61, 31, shell, EDGE)
        + line("M71 66a24 24 0 0 1-21 19", "#000", 6, 'opacity=".25"')
        + line("M27 57a22 22 0 0 1 13-16", "#fff", 5.5, 'opacity=".8"')
        + spark
    )


def fire(picture: int) -> str:
    """It fills its cell from first to last, since it kills for all that time."""
    size = (0.85, 1.0, 0.97, 1.0, 0.94, 0.84)[picture]
    heat = (1.15, 1.05, 0.95, 0.85, 0.65, 0.4)[picture]
    turn = picture * 0.45
    return group(
        f"translate(50 50) scale({size})",
        shape(burst(60, 39, 10, turn, "Q"), "#d92b1f"),
        shape(burst(47, 31, 12, -turn, "L"), "#ff7a1a"),
        shape(burst(40 * heat, 24 * heat, 8, turn + 1, "Q"), "#ffd23c"),
        shape(burst(25 * heat, 14 * heat, 6, -turn, "Q"), "#fffbe6"),
    )


def enemy(picture: int) -> str:
    """A horned blob that hops."""
    squash, hop = ((1.05, 0), (0.98, 3), (0.94, 6), (0.99, 2))[picture]
    half = (
        shape("M25 38Q14 28 18 14q7 12 20 13z", "#fff1d0", EDGE),
        oval(37, 53, 9.5, 10.5, "#fff", EDGE),
        disc(39, 55, 4.5, INK),
        line("M26 39l19 8", INK, 5),
        shape("M38 71l4 8 4-7z", "#fff"),
    )
    skirt = "q-9 9-18 1q-9 9-18 0q-9 9-18 0q-9 8-18-1z"
    body = group(
        f"translate(50 {90 - hop}) scale({squash} {2 - squash}) translate(-50 -90)",
        shape(f"M14 84V60a36 37 0 0 1 72 0v24{skirt}", "#a64de0", EDGE),
        line("M40 31q10-4 20 0", "#d5a1f7", 4),
        shape("M33 69q17 6 34 0q-3 13-17 13t-17-13z", INK),
        *half,
        group("translate(100 0) scale(-1 1)", *half),
    )
    return shadow(33 - hop) + body


def chaser(picture: int) -> str:
    """A dark, spiked ball that scurries."""
    stride = (0, 1, 0, -1)[picture]
    feet = (oval(50 + 16 * s, 87 + 3 * s * stride, 10, 6, "#ffb23c", EDGE) for s in (-1, 1))
    half = (shape("M28 44l18 8q-2 10-11 8t-7-16z", "#ffe94a", EDGE), disc(39, 54, 3, INK))
    body = group(
        f"translate(0 {-2 * abs(stride)})",
        group("translate(50 50)", shape(burst(47, 31, 10, picture * 0.16, "L"), "#8f1424", EDGE)),
        *half,
        group("translate(100 0) scale(-1 1)", *half),
        line("M36 70l5-4 5 5 4-5 4 5 5-5 5 4", "#fff", 3),
    )
    return shadow(30) + "".join(feet) + body


def ghost_enemy(picture: int) -> str:
    """A pale sheet that floats, and lets a box show through."""
    bob = (0, -2, -4, -2)[picture]
    sway = (0, 3, 0, -3)[picture]
    hem = f"q{sway - 8} 10-15-2q{sway - 7} 14-15 0q{sway - 7} 14-15 0q{sway - 7} 12-15 2z"
    return group(
        f"translate(0 {bob})",
        shape(f"M20 82V44a30 34 0 0 1 60 0v38{hem}", "#eefaff", f'{EDGE} fill-opacity=".88"'),
        oval(38, 42, 6.5, 9, INK),
        oval(62, 42, 6.5, 9, INK),
        disc(39, 44, 2.5, "#57d3e8"),
        disc(61, 44, 2.5, "#57d3e8"),
        oval(50, 63, 6, 7, INK),
    )


def miner(picture: int, behind: bool) -> str:
    """The player from the front or from behind."""
    stride = (0, 1, 0, -1)[picture]
    boots = (oval(50 + 11 * s, 87 + 4 * s * stride, 9, 6.5, BOOT, EDGE) for s in (-1, 1))
    arms = (
        limb(f"M{50 + 16 * s} 62L{50 + 25 * s} {71 - 5 * s * stride}", SKIN, 7) for s in (-1, 1)
    )
    if behind:
        clothes = line("M41 62l17 13M59 62L42 75", "#bcdcff", 3.5)
        face = shape("M26.5 36h47v6q-1 18-23.5 18t-23.5-18z", "#8a4b26")
        lamp = line("M50 10v22", "#e09b12", 7)
    else:
        clothes = disc(43, 69, 2.5, HELMET) + disc(57, 69, 2.5, HELMET)
        face = "".join(
            oval(50 + 10 * s, 46, 3.2, 4.6, INK) + oval(50 + 17 * s, 51, 4, 2.6, "#ff9e8a")
            for s in (-1, 1)
        ) + line("M45 53q5 4 10 0", INK, 2.4)
        lamp = disc(50, 21, 8.5, "#9aa3b8", EDGE) + disc(50, 21, 5, "#fff")
    upper = group(
        f"translate(0 {-2 * abs(stride)})",
        *arms,
        shape("M35 56h30q5 12 3 22q-1 6-18 6t-18-6q-2-10 3-22z", OVERALLS, EDGE),
        clothes,
        oval(50, 42, 24.5, 19.5, SKIN, EDGE),
        face,
        shape("M24 34a26 27 0 0 1 52 0z", HELMET, EDGE),
        line("M31 25q2-7 8-11", "#fff0b0", 3.5),
        lamp,
        limb("M22 35h56", HELMET, 3),
    )
    return shadow(26) + "".join(boots) + upper


def miner_in_profile(picture: int) -> str:
    """The player walking right."""
    stride = (0, 1, 0, -1)[picture]
    boots = (oval(51 + s * (2 + 11 * stride), 87, 10, 6.5, BOOT, EDGE) for s in (-1, 1))
    upper = group(
        f"translate(0 {-2 * abs(stride)})",
        shape("M38 56h23q6 12 4 22q-1 6-15 6t-15-6q-2-10 3-22z", OVERALLS, EDGE),
        limb(f"M49 65L{49 - 11 * stride} {75 - 2 * abs(stride)}", SKIN, 7),
        disc(73, 48, 5, SKIN, EDGE),
        oval(50, 42, 23, 19.5, SKIN, EDGE),
        shape("M28.5 38h16q1 14-8 18q-8-5-8-18z", "#8a4b26"),
        oval(62, 46, 3.2, 4.6, INK),
        oval(54, 52, 4, 2.6, "#ff9e8a"),
        shape("M25 34a25 27 0 0 1 50 0z", HELMET, EDGE),
        line("M32 25q2-7 8-11", "#fff0b0", 3.5),
        shape("M66 16l10-3v17l-10-3z", "#9aa3b8", EDGE),
        oval(77, 21.5, 3.5, 8, "#fff", EDGE),
        limb("M24 35h58", HELMET, 3),
    )
    return shadow(24) + "".join(boots) + upper


def helmet(side: str) -> str:
    """White, to be tinted and laid over the player's own."""
    white = "#fff"
    if side == "profile":
        return (
            shape("M25 34a25 27 0 0 1 50 0z", white, EDGE)
            + shape("M66 16l10-3v17l-10-3z", "#9aa3b8", EDGE)
            + oval(77, 21.5, 3.5, 8, white, EDGE)
            + limb("M24 35h58", white, 3)
        )
    lamp = disc(50, 21, 8.5, "#9aa3b8", EDGE) + disc(50, 21, 5, white)
    middle = line("M50 10v22", "#c4c4c4", 7) if side == "back" else lamp
    return shape("M24 34a26 27 0 0 1 52 0z", white, EDGE) + middle + limb("M22 35h56", white, 3)


def ghost() -> str:
    """White, to be tinted."""
    hem = "l-10-8-10 9-10-9-10 9-10-9-10 8z"
    return (
        shape(f"M20 90V50a30 32 0 0 1 60 0v40{hem}", "#fff", EDGE)
        + line("M34 42l10 10m0-10l-10 10M56 42l10 10m0-10l-10 10", INK, 4)
        + oval(50, 66, 5, 6, INK)
        + oval(50, 9, 17, 5, "none", 'stroke="#fff" stroke-width="4"')
    )


def wall() -> str:
    """A steel weight that has fallen."""
    rivets = (disc(x, y, 3.5, "#2b2530") for x in (14, 86) for y in (13, 69))
    return (
        square(0, 0, "#1d1820")
        + square(2, 6, "#4a2f38")
        + shape("M8 2h84q6 0 6 6v66q0 6-6 6H8q-6 0-6-6V8q0-6 6-6z", "#84505a")
        + line("M28 22l44 38M72 22L28 60", "#62404a", 9)
        + line("M7 60V10q0-3 3-3h60", "#a8707a", 3)
        + "".join(rivets)
    )


def token(colour: str, sign: str) -> str:
    """A power-up: a round badge, where all that blocks the way is square."""
    return shadow(30) + disc(50, 48, 44, "#fff", EDGE) + disc(50, 48, 37, colour) + sign


def extra_bomb() -> str:
    return token(
        "#6cc4ff",
        line("M52 34q4-12 13-11", INK, 4)
        + disc(43, 53, 21, "#33364d", EDGE)
        + line("M30 50a14 14 0 0 1 8-9", "#fff", 4)
        + limb("M70 50v20M60 60h20", "#fff", 6),
    )


def extra_reach() -> str:
    outer = "M50 14q3 14 14 23q10 9 9 21q-2 20-23 20t-23-20q0-11 8-19q1 8 6 9q-1-20 9-34z"
    inner = "M51 45q2 7 7 12q4 4 3 9q-2 8-11 8t-11-9q0-9 12-20z"
    return token("#c92a3a", shape(outer, "#ffa62b", EDGE) + shape(inner, "#fff3a6"))


def extra_speed() -> str:
    return token("#7a4fe0", shape("M59 14L28 54h18l-6 29 33-42H54z", "#ffe94a", EDGE))


def kick() -> str:
    boot = "M30 22h24v24q20 3 22 16v8H30z"
    return token(
        "#7fe3b5",
        shape(boot, "#b5622a", EDGE)
        + limb("M31 70h45", "#fff1d0", 3)
        + limb("M30 24h24", "#fff1d0", 4)
        + line("M45 37h8M46 45h8", INK, 3),
    )


def extra_life() -> str:
    heart = "M50 76Q20 55 24 38q3-12 15-11q8 1 11 9q3-8 11-9q12-1 15 11q4 17-26 38z"
    return token("#ffe0ea", shape(heart, "#ec2f55", EDGE) + line("M33 41q1-6 6-6", "#fff", 4))


def sprites() -> dict[str, list[str]]:
    """The pictures of each folder, in order."""
    mirror = "translate(100 0) scale(-1 1)"
    return {
        "floor": [floor()],
        "floor-cave": [cave_floor()],
        "floor-forge": [forge_floor()],
        "solid": [solid("#252c40", "#39445f", "#566486", "#7686ab")],
        "solid-cave": [solid("#171c36", "#28315c", "#3c4a88", "#6074c0")],
        "solid-forge": [solid("#26151a", "#47262b", "#6b393b", "#9c5a4e")],
        "scenery": trees(),
        "scenery-cave": crystals(),
        "scenery-forge": lava(),
        "box": [box()],
        "exit-shut": [exit_shut()],
        "exit-open": [exit_open(n) for n in range(4)],
        "bomb": [bomb(n) for n in range(8)],
        "fire": [fire(n) for n in range(6)],
        "enemy": [enemy(n) for n in range(4)],
        "enemy-chaser": [chaser(n) for n in range(4)],
        "enemy-ghost": [ghost_enemy(n) for n in range(4)],
        "player": [miner(n, behind=False) for n in range(4)],
        "player-up": [miner(n, behind=True) for n in range(4)],
        "player-left": [group(mirror, miner_in_profile(n)) for n in range(4)],
        "player-right": [miner_in_profile(n) for n in range(4)],
        "helmet": [
            helmet("front"),
            helmet("back"),
            group(mirror, helmet("profile")),
            helmet("profile"),
        ],
        "ghost": [ghost()],
        "wall": [wall()],
        "extra-bomb": [extra_bomb()],
        "extra-reach": [extra_reach()],
        "extra-speed": [extra_speed()],
        "kick": [kick()],
        "extra-life": [extra_life()],
    }


def render(svg: str, pixels: int, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    size = ["--width", str(pixels), "--height", str(pixels)]
    command = ["rsvg-convert", *size, "--output", str(target)]
    subprocess.run(command, input=svg, text=True, check=True)


def main() -> None:
    render((ASSETS / "icon.svg").read_text(), ICON_PIXELS, ASSETS / "icon.png")
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    for folder, pictures in sprites().items():
        for number, picture in enumerate(pictures):
            target = ASSETS / "sprites" / folder / f"{number}.png"
            pixels = SCENERY_PIXELS if folder.startswith("scenery") else SPRITE_PIXELS
            render(f"{opening}{picture}</svg>", pixels, target)


if __name__ == "__main__":
    main()
