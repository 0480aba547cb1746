"""Screenshots of boards in made-up styles, each drawn from a seed."""

import io
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFont

from outflank import Color, Position
from tests.rules.samples import random_game

GROUNDS = ["#2f7d55", "#008000", "#0c3b2a", "#66dd44", "#1d2a36", "#c89b5a", "#4a78c0", "#808080"]
GROUNDS += ["#ffffff", "#ececec", "#5b3a29", "#00a884", "#3a3a3a"]
PAGES = ["#ffffff", "#f0f0f0", "#101014", "#2b2b2b", "#c9ac6e", "#dfe8f5"]
HINTS = [None, None, "dot", "ring", "ghost", "number", "square"]
FINE = 2  # Drawn this much larger, and scaled down for smooth edges.


def mix(one, other, share):
    colours = [Image.new("RGB", (1, 1), each).getpixel((0, 0)) for each in (one, other)]
    return tuple(round(a + (b - a) * share) for a, b in zip(*colours, strict=True))


def screenshot(seed, position=None):
    """Return a position and a picture file of it, on a page with other things around it."""
    random = Random(seed)
    position = position or random_game(seed, Position.start(), random.randint(0, 60)).position
    board = draw_board(random, position)
    room = [round(side * random.choice([1, 1.1, 1.5, 2.2])) for side in board.size]
    page = Image.new("RGB", room, random.choice(PAGES))
    pen = ImageDraw.Draw(page)
    for _ in range(12):
        x, y, size = random.randrange(room[0]), random.randrange(room[1]), random.randint(10, 40)
        pen.text((x, y), "Score 08 Undo", random.choice(PAGES), ImageFont.load_default(size))
        pen.ellipse((y, x, y + size, x + size), random.choice(["black", "white"]), "grey")
    page.paste(board, [random.randint(0, a - b) for a, b in zip(room, board.size, strict=True)])
    return position, save(page, random.choice(["PNG", "PNG", "JPEG"]))


def save(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind, quality=70, compress_level=1)
    return file.getvalue()


def draw_board(random, position):
    step, ground = FINE * random.randint(18, 70), random.choice(GROUNDS)
    is_paper = ground in ("#ffffff", "#ececec")
    style = (
        "lines" if is_paper else random.choice(["lines"] * 4 + ["tiles", "cheques", "hollows", ""])
    )
    rim, radius = round(step * random.choice([0.05, 0.3, 0.6])), step * random.uniform(0.36, 0.47)
    side = position.size * step + 2 * rim
    frame = random.choice([ground, "#26302b", "#7a4a20"] if style else ["#7a2a20"])
    image = Image.new("RGB", (side, side), frame)
    pen, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(0.4 * step)
    line = mix(
        ground, "white" if ground in ("#1d2a36", "#3a3a3a") else "black", random.uniform(0.25, 0.9)
    )
    hint = random.choice([None, "dot", "number"] if is_paper else HINTS)
    shine, shadow, numbered = (random.random() < 0.3 for _ in range(3))
    dark = random.choice(
        ["#000000", "#111111"] + ["#2a2a2a"] * (ground not in ("#1d2a36", "#3a3a3a", "#0c3b2a"))
    )
    paints = {Color.BLACK: dark, Color.WHITE: random.choice(["#ffffff", "#f6f4ee"])}
    outline = "#000" if is_paper else random.choice([None, None, "#000", "#666"])
    for n in range(position.size):
        if rim > 0.5 * step:
            pen.text((rim + (n + 0.5) * step, rim / 2), "ABCDEFGH"[n], "#999", font, "mm")
            pen.text((rim / 2, rim + (n + 0.5) * step), str(n + 1), "#999", font, "mm")
    for row in range(position.size):
        for column in range(position.size):
            x, y = rim + (column + 0.5) * step, rim + (row + 0.5) * step
            name = f"{'abcdefgh'[column]}{row + 1}"

            def around(reach, shift=0, x=x, y=y):
                return x - reach + shift, y - reach + shift, x + reach + shift, y + reach + shift

            is_other = style == "cheques" and (row + column) % 2
            square = mix(ground, "white", 0.12) if is_other else ground
            pen.rectangle(around(step / 2), line if style == "tiles" else square)
            if style == "tiles":
                pen.rounded_rectangle(around(0.46 * step), 0.1 * step, ground)
            elif style == "lines":
                pen.rectangle(around(step / 2), None, line, FINE)
            elif style == "hollows":
                pen.ellipse(
                    around(radius), mix(ground, "grey" if ground != "#808080" else "black", 0.3)
                )
            if color := position.color_at(name):
                if shadow:
                    pen.ellipse(around(radius, 0.04 * step), (0, 0, 0, 70))
                pen.ellipse(around(radius), paints[color], outline, FINE)
                for n in range(1, 8 * shine):
                    paint = mix(paints[color], "#999", n / 14)
                    pen.ellipse(around(radius * (1 - n / 8), -0.04 * n * radius), paint)
                if numbered:
                    pen.text((x, y), str(8 * row + column), paints[color.opponent], font, "mm")
            elif name in position.legal_moves and hint == "dot":
                pen.ellipse(around(0.13 * step), paints[position.turn], "grey")
            elif name in position.legal_moves and hint == "ring":
                pen.ellipse(around(radius), None, "#c8b420", FINE)
            elif name in position.legal_moves and hint == "ghost":
                pen.ellipse(around(radius), (*mix(paints[position.turn], "grey", 0), 90))
            elif name in position.legal_moves and hint == "number":
                pen.text((x, y), f"{random.randint(-20, 20):+}", "#d09000", font, "mm")
            elif name in position.legal_moves and hint == "square":
                pen.rectangle(around(0.48 * step), (255, 230, 0, 110))
    image = image.resize((side // FINE, side // FINE), Image.Resampling.BOX)
    if random.random() < 0.25:  # felt
        grain = bytes(byte % 14 for byte in random.randbytes(image.width * image.height))
        image = ImageChops.subtract(image, Image.frombytes("L", image.size, grain).convert("RGB"))
    return image
