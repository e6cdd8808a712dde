"""Faces typed from real dice, one die at a time."""

from collections.abc import Callable, Sequence

from tableside.dice import DiceError, DieKind, FaceSource, read_face


class _Asking:
    """Gives the typed faces, then stand-ins, noting every die that is asked for."""

    def __init__(self, typed: Sequence[int]) -> None:
        self._typed = typed
        self.kinds: list[DieKind] = []

    def draw(self, kind: DieKind, count: int) -> Sequence[int]:
        start = len(self.kinds)
        self.kinds += [kind] * count
        typed = self._typed[start : start + count]
        # A middling face is the least likely to explode or be rerolled, and so add a box.
        return [*typed, *[0 if kind.fate else kind.sides // 2 + 1] * (count - len(typed))]


class TypedFaces:
    """`throw` is tried again after each face, since a face can call for more dice."""

    def __init__(self, throw: Callable[[FaceSource], object]) -> None:
        self._throw = throw
        self.faces: list[int] = []
        self.text = ""
        """What is typed so far for the current die."""
        self.problem = ""
        self.kinds = self._kinds_for([])

    @property
    def complete(self) -> bool:
        return len(self.faces) >= len(self.kinds)

    def source(self) -> FaceSource:
        return _Asking(self.faces)

    def rethrow(self, throw: Callable[[FaceSource], object]) -> None:
        """Carry on for a changed roll, keeping the faces that it still has dice for."""
        old, self._throw = self.kinds, throw
        self.kinds = self._kinds_for(self.faces)
        while self.faces and (
            self.complete or old[: len(self.faces)] != self.kinds[: len(self.faces)]
        ):
            self.text = str(self.faces.pop())
            self.kinds = self._kinds_for(self.faces)

    def type(self, character: str) -> None:
        """Add a character, and move on to the next die if the face is now certain."""
        kind = self.kinds[len(self.faces)]
        finished = self.problem or (self.text and not _may_go_on(self.text, kind))
        text = character if finished else self.text + character
        self.text, self.problem = text, ""
        if _may_go_on(text, kind):
            return
        face = self._read(kind)
        # The last die waits for Enter, so that a slip can still be mended.
        if face is not None and len(self._kinds_for([*self.faces, face])) > len(self.faces) + 1:
            self.accept()

    def accept(self) -> None:
        """Take what is typed as the current die's face."""
        if self.text and (face := self._read(self.kinds[len(self.faces)])) is not None:
            self.faces.append(face)
            self.text = ""
            self.kinds = self._kinds_for(self.faces)

    def erase(self) -> None:
        if not self.text and self.faces:
            self.faces.pop()
            self.kinds = self._kinds_for(self.faces)
        self.text, self.problem = self.text[:-1], ""

    def _read(self, kind: DieKind) -> int | None:
        try:
            return read_face(self.text, kind)
        except DiceError as error:
            self.problem = str(error)
            return None

    def _kinds_for(self, faces: Sequence[int]) -> list[DieKind]:
        asking = _Asking(faces)
        try:
            self._throw(asking)
        except DiceError:
            # Stand-ins can explode for ever, or divide by zero. The next die is still known.
            return asking.kinds[: len(faces) + 1]
        return asking.kinds


def _may_go_on(text: str, kind: DieKind) -> bool:
    """Whether another character could make this a different face."""
    if kind.fate:
        return False
    if kind.sides == 100:
        # Two digits may be the tens die of a pair, as in 60+0.
        return text.endswith("+") or (text.isdecimal() and (len(text) < 2 or text[1:] == "0"))
    return text.isdecimal() and (
        0 < int(text) * 10 <= kind.sides or (text == "0" and kind.sides > 10)
    )
