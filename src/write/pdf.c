#include <cairo-pdf.h>

#include "layout/pages.h"
#include "write/painter.h"
#include "write/writer.h"

static cairo_status_t
append_bytes(void *out, const unsigned char *data, unsigned int length)
{
    g_string_append_len(out, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static void
describe(cairo_surface_t *surface, const PpWriteJob *job)
{
    /* Cairo would write the present time; a date that it cannot read makes it write none. */
    g_autofree char *date = g_strdelimit(g_strdup(job->date != NULL ? job->date : ""), " ", 'T');

    cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, date);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "perfplate");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, job->document->title);
}

/* Titles and sections stand side by side in the outline, and their parts under them. */
static void
add_bookmarks(cairo_surface_t *surface, const PpScene *page, guint number, int *section)
{
    for (guint i = 0; i < page->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(page, i);

        if (mark->kind == PP_MARK_BOOKMARK) {
            /* Whole numbers, since Cairo parses these in the current locale. */
            g_autofree char *target = g_strdup_printf("page=%u pos=[0 %d]", number, (int)mark->y);
            int parent = mark->variant > 2 ? *section : CAIRO_PDF_OUTLINE_ROOT;
            int id = cairo_pdf_surface_add_outline(surface, parent, mark->text, target,
                                                   CAIRO_PDF_OUTLINE_FLAG_OPEN);

            *section = mark->variant > 2 ? *section : id;
        }
    }
}

static gboolean
write_pdf(const PpWriteJob *job, GString *out, GError **error)
{
    g_autoptr(GPtrArray) pages = pp_paginate(job->document, job->theme, job->typesetter);
    const PpScene *first = pages->pdata[0];
    g_autoptr(cairo_surface_t) surface =
        cairo_pdf_surface_create_for_stream(append_bytes, out, first->width, first->height);
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    g_autoptr(PpPainter) painter = pp_painter_new(cairo, job->theme, job->typesetter);
    int section = CAIRO_PDF_OUTLINE_ROOT;

    describe(surface, job);
    for (guint i = 0; i < pages->len; i++) {
        if (!job->is_transparent) {
            pp_paint_paper(painter, pages->pdata[i]);
        }
        pp_paint_scene(painter, pages->pdata[i]);
        /* Publishers' checkers refuse bookmarks in a figure. */
        if (!job->is_lone_figure) {
            add_bookmarks(surface, pages->pdata[i], i + 1, &section);
        }
        cairo_show_page(cairo);
    }
    cairo_surface_finish(surface);
    return pp_cairo_succeeded(cairo_status(cairo), error) &&
           pp_cairo_succeeded(cairo_surface_status(surface), error);
}

const PpWriter pp_pdf_writer = {
    .extension = "pdf",
    .needs_document = TRUE,
    .medium = PP_MEDIUM_PAGES,
    .write = write_pdf,
};
