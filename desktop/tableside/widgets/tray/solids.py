"""The shapes of the dice. x runs right, y down and z up from the felt; a die's radius is 1."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import product
from math import atan2, cos, pi, sin, sqrt
from typing import NamedTuple

from PySide6.QtGui import QQuaternion, QVector3D

Vector = tuple[float, float, float]
Point = tuple[float, float]

_GOLDEN = (1 + sqrt(5)) / 2
_TOKEN_EDGES = 32
_D10_HEIGHT = 1.1


class Shape(IntEnum):
    D4 = 4
    D6 = 6
    D8 = 8
    D10 = 10
    D12 = 12
    D20 = 20
    TOKEN = 2


class Face(NamedTuple):
    """A flat side. Its numeral reads along `right`, with `down` at its foot."""

    normal: Vector
    centre: Vector
    right: Vector
    down: Vector
    corners: tuple[int, ...]
    outline: tuple[Point, ...]


class Wireframe(NamedTuple):
    """The corners that ring a set of faces, in order, and both ends of each of their edges."""

    silhouette: list[int]
    edges: list[int]


class Solid:
    """A convex die. Its first `shape.value` faces carry numerals."""

    def __init__(
        self, shape: Shape, corners: Sequence[Vector], normals: Sequence[Vector], radius: float
    ) -> None:
        points = [QVector3D(*corner) for corner in corners]
        scale = radius / max(point.length() for point in points)
        points = [point * scale for point in points]
        self.shape = shape
        self.corners = [_vector(point) for point in points]
        self.faces = [_face(points, QVector3D(*normal).normalized(), shape) for normal in normals]
        self.normals = [face.normal for face in self.faces]
        # The eye is a little to one side, so that walls show. The projection is oblique, which
        # leaves the top face true. A d4's walls slope under it and need a much lower eye.
        self.eye: Point = {Shape.D4: (0.62, -0.06), Shape.D6: (0.13, 0.22)}.get(shape, (0.04, 0.13))
        self._wireframes: dict[tuple[int, ...], Wireframe] = {}

    def resting_on(self, face: int) -> QQuaternion:
        """The turn that shows this face flat and upright."""
        side = self.faces[face]
        axes = QVector3D(*side.right), QVector3D(*side.down), QVector3D(*side.normal)
        return QQuaternion.fromAxes(*axes).conjugated()

    def top_face(self, turn: QQuaternion) -> int:
        heights = [turn.rotatedVector(QVector3D(*face.normal)).z() for face in self.faces]
        return heights.index(max(heights))

    def wireframe(self, visible: tuple[int, ...]) -> Wireframe:
        if visible not in self._wireframes:
            rings = [self.faces[index].corners for index in visible]
            edges = {(ring[i - 1], ring[i]) for ring in rings for i in range(len(ring))}
            following = {start: end for start, end in edges if (end, start) not in edges}
            silhouette = [min(following)]
            while len(silhouette) < len(following):
                silhouette.append(following[silhouette[-1]])
            ends = [corner for edge in {tuple(sorted(edge)) for edge in edges} for corner in edge]
            self._wireframes[visible] = Wireframe(silhouette, ends)
        return self._wireframes[visible]


@cache
def solid(shape: Shape) -> Solid:
    cube = _signed((1, 1, 1))
    octahedron = _cycled((1, 0, 0))
    icosahedron = _cycled((0, 1, _GOLDEN))
    dodecahedron = cube + _cycled((0, _GOLDEN, 1 / _GOLDEN))
    match shape:
        case Shape.D4:
            corners = [(x, y, z) for x, y, z in cube if x * y * z > 0]
            return Solid(shape, corners, [(-x, -y, -z) for x, y, z in corners], 1.05)
        case Shape.D6:
            return Solid(shape, cube, _numbered(octahedron), 1.1)
        case Shape.D8:
            return Solid(shape, octahedron, _numbered(cube), 1.08)
        case Shape.D10:
            return _trapezohedron()
        case Shape.D12:
            return Solid(shape, dodecahedron, _numbered(icosahedron), 0.98)
        case Shape.D20:
            return Solid(shape, icosahedron, _numbered(dodecahedron), 1.03)
        case Shape.TOKEN:
            rim = _circle(_TOKEN_EDGES, 0.5)
            corners = [(x, y, z) for x, y in rim for z in (-0.2, 0.2)]
            walls = [(x, y, 0.0) for x, y in _circle(_TOKEN_EDGES, 0)]
            return Solid(shape, corners, [(0, 0, 1), (0, 0, -1), *walls], 0.86)


def _trapezohedron() -> Solid:
    # The one zigzag height at which each kite is flat.
    zigzag = (1 - cos(pi / 5)) / (1 + cos(pi / 5))
    belt = [(x, y, _D10_HEIGHT * zigzag * (-1) ** i) for i, (x, y) in enumerate(_circle(10, 0))]
    pole = QVector3D(0, 0, _D10_HEIGHT)
    upper = [
        _vector(QVector3D.normal(pole, QVector3D(*belt[i - 2]), QVector3D(*belt[i])))
        for i in (0, 4, 8, 2, 6)
    ]
    normals = upper + [(-x, -y, -z) for x, y, z in reversed(upper)]
    return Solid(Shape.D10, [*belt, (0, 0, _D10_HEIGHT), (0, 0, -_D10_HEIGHT)], normals, 1.12)


def _face(points: Sequence[QVector3D], normal: QVector3D, shape: Shape) -> Face:
    dot = QVector3D.dotProduct
    heights = [dot(point, normal) for point in points]
    highest = max(heights)
    corners = [i for i, height in enumerate(heights) if height > highest - 1e-4]
    centre = sum((points[i] for i in corners), QVector3D()) * (1 / len(corners))
    spokes = {i: points[i] - centre for i in corners}
    head = max(spokes.values(), key=lambda spoke: round(spoke.length(), 3))
    if shape is Shape.D6:
        head = head + next(spoke for spoke in spokes.values() if abs(dot(spoke, head)) < 1e-4)
    down = -head.normalized()
    right = QVector3D.crossProduct(down, normal)
    flat = {i: (dot(spoke, right), dot(spoke, down)) for i, spoke in spokes.items()}
    corners.sort(key=lambda i: atan2(flat[i][1], flat[i][0]))
    return Face(
        _vector(normal),
        _vector(centre),
        _vector(right),
        _vector(down),
        tuple(corners),
        tuple(flat[i] for i in corners),
    )


def _numbered(normals: Sequence[Vector]) -> list[Vector]:
    """Ordered as on real dice: opposite faces have one sum, and high faces lie among low ones."""
    half = sorted(normals)[: len(normals) // 2]
    low = [(-x, -y, -z) if i % 2 else (x, y, z) for i, (x, y, z) in enumerate(half)]
    return low + [(-x, -y, -z) for x, y, z in reversed(low)]


def _signed(point: Vector) -> list[Vector]:
    x, y, z = point
    return sorted(set(product((x, -x), (y, -y), (z, -z))))


def _cycled(point: Vector) -> list[Vector]:
    return [turned for x, y, z in _signed(point) for turned in ((x, y, z), (y, z, x), (z, x, y))]


def _circle(count: int, phase: float) -> list[Point]:
    angles = [2 * pi * (i + phase) / count for i in range(count)]
    return [(cos(angle), sin(angle)) for angle in angles]


def _vector(vector: QVector3D) -> Vector:
    return vector.x(), vector.y(), vector.z()
