"""Adding, changing and deleting random tables, so that each can be undone."""

from msgspec.structs import replace
from PySide6.QtGui import QUndoCommand

from tableside.campaign.table_reading import too_long
from tableside.campaign.tables import MOST_CHARACTERS, MOST_TABLES, RandomTable
from tableside.errors import InputError
from tableside.language import tr
from tableside.models.edits import edit_campaign
from tableside.models.table import Table


def add_table(table: Table, new: RandomTable) -> None:
    if len(table.campaign.tables) >= MOST_TABLES:
        raise InputError(tr("A campaign can have at most {most} tables.", most=MOST_TABLES))
    edit_campaign(table, tr("New table"), tables=(*table.campaign.tables, new))


def delete_table(table: Table, gone: RandomTable) -> None:
    rest = tuple(each for each in table.campaign.tables if each.id != gone.id)
    edit_campaign(table, tr("Delete {name}", name=gone.name), tables=rest)


def change_table(table: Table, before: RandomTable, **fields: str) -> None:
    """Changes in a row to the same field of one table are one step."""
    after = replace(before, **fields)
    if len(after.text) > max(MOST_CHARACTERS, len(before.text)):
        raise InputError(too_long())
    if after != before:
        table.undo.push(_ChangeTable(table, before, after, (before.id, *fields)))


class _ChangeTable(QUndoCommand):
    def __init__(
        self, table: Table, before: RandomTable, after: RandomTable, merge: tuple[str, ...]
    ) -> None:
        super().__init__(tr("Edit table"))
        self._table, self._before, self._after, self._merge = table, before, after, merge

    def id(self) -> int:
        return 20

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _ChangeTable) or other._merge != self._merge:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._put(self._after)

    def undo(self) -> None:
        self._put(self._before)

    def _put(self, now: RandomTable) -> None:
        campaign = self._table.campaign
        tables = tuple(now if each.id == now.id else each for each in campaign.tables)
        self._table.put_campaign(replace(campaign, tables=tables))
