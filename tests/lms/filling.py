"""Fills in PDFs as a student does, by typing into them in PDFium, which is Chrome's engine."""

import ctypes
import re
from contextlib import closing
from io import BytesIO

import pypdfium2
import pypdfium2.raw as pdfium


def _field_name(form, annotation):
    buffer = (ctypes.c_ushort * 256)()
    size = pdfium.FPDFAnnot_GetFormFieldName(form, annotation, buffer, ctypes.sizeof(buffer))
    return bytes(buffer)[: max(size - 2, 0)].decode("utf-16-le")


def _type(form, page, annotation, text):
    assert pdfium.FORM_SetFocusedAnnot(form, annotation)
    pdfium.FORM_SelectAllText(form, page)
    encoded = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
    pdfium.FORM_ReplaceSelection(form, page, ctypes.cast(encoded, pdfium.FPDF_WIDESTRING))
    pdfium.FORM_ForceToKillFocus(form)


def _tick(form, page, annotation, wanted):
    if bool(pdfium.FPDFAnnot_IsChecked(form, annotation)) != wanted:
        box = pdfium.FS_RECTF()
        pdfium.FPDFAnnot_GetRect(annotation, box)
        middle = ((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        for event in (pdfium.FORM_OnMouseMove, pdfium.FORM_OnLButtonDown, pdfium.FORM_OnLButtonUp):
            event(form, page, 0, *middle)
        pdfium.FORM_ForceToKillFocus(form)


def fill(pdf, values, incremental=False):
    """The bytes of the PDF after typing each value into its field, or ticking its letters, and saving."""
    missing = set(values)
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        document.init_forms()
        for page in document:
            for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
                annotation = pdfium.FPDFPage_GetAnnot(page, index)
                name, _, letter = _field_name(document.formenv, annotation).partition(":")
                is_hidden = pdfium.FPDFAnnot_GetFlags(annotation) & pdfium.FPDF_ANNOT_FLAG_HIDDEN
                if name in values and letter:
                    _tick(
                        document.formenv, page, annotation, letter in re.findall(r"\w", values[name].upper())
                    )
                    missing.discard(name)
                elif name in values and not is_hidden:
                    _type(document.formenv, page, annotation, values[name])
                    missing.discard(name)
                pdfium.FPDFPage_CloseAnnot(annotation)
        assert not missing, f"The PDF has no fields {sorted(missing)}"
        saved = BytesIO()
        document.save(saved, flags=pdfium.FPDF_INCREMENTAL if incremental else 0)
    return saved.getvalue()
