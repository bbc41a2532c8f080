"""Builds minimal .xlsx and .ods files from lists of rows."""

import io
import zipfile

_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def build_archive(contents_by_name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents_by_name.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def build_xlsx(rows_by_sheet_name, hidden_names=()):
    members = {}
    sheets = []
    relationships = []
    for number, (name, rows) in enumerate(rows_by_sheet_name.items(), start=1):
        state = "hidden" if name in hidden_names else "visible"
        path = f"worksheets/sheet{number}.xml"
        sheets.append(f'<sheet name="{name}" state="{state}" r:id="r{number}"/>')
        relationships.append(
            f'<Relationship Id="r{number}" Type="{_RELATIONSHIPS}/worksheet" Target="{path}"/>'
        )
        data = "".join(f"<row>{''.join(map(_format_xlsx_cell, row))}</row>" for row in rows)
        members[f"xl/{path}"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    members["_rels/.rels"] = (
        f'<Relationships><Relationship Id="r1" Type="{_RELATIONSHIPS}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>'
    )
    members["xl/workbook.xml"] = (
        f'<workbook xmlns:r="{_RELATIONSHIPS}"><sheets>{"".join(sheets)}</sheets></workbook>'
    )
    members["xl/_rels/workbook.xml.rels"] = (
        f"<Relationships>{''.join(relationships)}</Relationships>"
    )
    return build_archive(members)


def build_ods(rows_by_sheet_name):
    tables = []
    for name, rows in rows_by_sheet_name.items():
        data = "".join(
            f"<table:table-row>{''.join(map(_format_ods_cell, row))}</table:table-row>"
            for row in rows
        )
        tables.append(f'<table:table table:name="{name}">{data}</table:table>')
    return build_archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>",
        }
    )


def _format_xlsx_cell(value):
    if not isinstance(value, str):
        return f"<c><v>{value}</v></c>"
    if value.startswith("#"):
        return f'<c t="e"><v>{value}</v></c>'
    return f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def _format_ods_cell(value):
    if not isinstance(value, str):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    text = f"<text:p>{value}</text:p>"
    return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
