import io

import pytest


@pytest.fixture
def xlsx():
    """Makes a workbook from each sheet's rows. `change` is given the last sheet."""
    from openpyxl import Workbook

    def make(change=lambda sheet: None, **sheets):
        book, stream = Workbook(), io.BytesIO()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(sheet)
        book.save(stream)
        return stream.getvalue()

    return make


@pytest.fixture
def ods():
    """Makes a workbook from rows. A cell may be a dict of its attributes, and `repeats` are by row."""
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    def cell(value):
        if isinstance(value, dict):
            return TableCell(**value)
        if isinstance(value, int | float):
            return TableCell(valuetype="float", value=value)
        made = TableCell(valuetype="string")
        made.addElement(P(text=value))
        return made

    def make(rows, repeats=()):
        book, table, stream = OpenDocumentSpreadsheet(), Table(name="Party"), io.BytesIO()
        for number, values in enumerate(rows):
            row = TableRow(numberrowsrepeated=dict(repeats).get(number, 1))
            for value in values:
                row.addElement(cell(value))
            table.addElement(row)
        book.spreadsheet.addElement(table)
        book.write(stream)
        return stream.getvalue()

    return make
