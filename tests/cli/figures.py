"""Reads back the pictures that gameproof writes. An ink is named as in the SVG's classes; bare paper is "back"."""
import re
import struct
import zlib
from xml.etree import ElementTree


def mosaics(svg):
    """The ink of each mark of each mosaic, in rows from the top."""
    found = []
    for group in ElementTree.fromstring(svg).findall("{*}g"):
        rows = [["back"] * int(group.get("data-columns")) for _ in range(int(group.get("data-rows")))]
        for path in group:
            for patch in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", path.get("d")):
                x, y, width, height = map(int, patch)
                for row in rows[y:y + height]:
                    row[x:x + width] = [path.get("class").removeprefix("gp-")] * width
        found.append(rows)
    return found


def columns_of(ink, row):
    return [column for column, found in enumerate(row) if found == ink]


def labels(svg):
    return [label.text for label in ElementTree.fromstring(svg).findall("{*}text")]


def swatches(svg):
    """The ink that the key gives each of its words."""
    parts = list(ElementTree.fromstring(svg))
    return {word.text: square.get("class").removeprefix("gp-") for square, word in zip(parts, parts[2:])
            if square.tag.endswith("rect") and word.get("text-anchor") == "start" and square.get("width") == "14"}


def colours(svg):
    """Of each ink, on a light page."""
    rules = re.findall(r"\.gp-(\w+)\{fill:#(\w+)\}", svg.partition("@media")[0])
    return {ink: bytes.fromhex(colour) for ink, colour in rules}


def mark_places(svg):
    """A point in each mark of the first mosaic, clear of its signs, as shares of the picture's width and height."""
    root = ElementTree.fromstring(svg)
    left, top, width, height = map(float, root.get("viewBox").split())
    group = root.find("{*}g")
    x, y, across, down = map(float, re.findall(r"-?[\d.]+", group.get("transform")))
    return [[((x - left + (column + 0.5) * across) / width, (y - top + (row + 0.15) * down) / height)
             for column in range(int(group.get("data-columns")))] for row in range(int(group.get("data-rows")))]


class Image:
    def __init__(self, width, rows):
        self.width, self.rows = width, rows

    def at(self, x, y):
        return self.rows[y][3 * x:3 * x + 3]

    def at_shares(self, place):
        return self.at(int(place[0] * self.width), int(place[1] * len(self.rows)))


def read_png(data):
    """Of the one kind that gameproof writes: RGB, without filters."""
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    chunks, place = {}, 8
    while place < len(data):
        length, kind = struct.unpack_from(">I4s", data, place)
        body = data[place + 8:place + 8 + length]
        assert struct.unpack_from(">I", data, place + 8 + length)[0] == zlib.crc32(kind + body)
        chunks[kind] = chunks.get(kind, b"") + body
        place += length + 12
    width, height, *form = struct.unpack(">II5B", chunks[b"IHDR"])
    pixels, pitch = zlib.decompress(chunks[b"IDAT"]), 3 * width + 1
    assert form == [8, 2, 0, 0, 0] and b"IEND" in chunks and pixels[::pitch] == bytes(height)
    return Image(width, [pixels[y * pitch + 1:(y + 1) * pitch] for y in range(height)])


def read_ppm(data):
    header = re.match(rb"P6\s+(\d+)\s+(\d+)\s+255\s", data)
    pitch = 3 * int(header[1])
    return Image(int(header[1]), [data[start:start + pitch] for start in range(header.end(), len(data), pitch)])
