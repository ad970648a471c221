/* A report's pages on a program's own Cairo context. */
#include "layout/pages.h"
#include "api/errors.h"
#include "api/report.h"
#include "write/painter.h"

unsigned
pp_report_page_count(PpReport *report, PpError **error)
{
    GError *cause = NULL;

    if (report->pages == NULL) {
        report->paged_document = pp_report_document(report, PP_MEDIUM_PAGES, &cause);
        if (!pp_hand_over(cause, error)) {
            return 0;
        }
        report->pages = pp_paginate(report->paged_document, report->theme, report->typesetter);
    }
    return report->pages->len;
}

static const PpScene *
find_page(PpReport *report, unsigned page, PpError **error)
{
    unsigned count = pp_report_page_count(report, error);
    GError *cause = NULL;

    if (count > 0 && page >= count) {
        pp_fail(&cause, PP_ERROR_USAGE, "there is no page %u; they run from 0 to %u", page,
                count - 1);
        pp_hand_over(cause, error);
    }
    return page < count ? report->pages->pdata[page] : NULL;
}

bool
pp_report_page_size(PpReport *report, unsigned page, double *width, double *height, PpError **error)
{
    const PpScene *scene = find_page(report, page, error);

    if (scene == NULL) {
        return false;
    }
    *width = scene->width;
    *height = scene->height;
    return true;
}

bool
pp_report_draw_page(PpReport *report, unsigned page, cairo_t *cairo, PpError **error)
{
    const PpScene *scene = find_page(report, page, error);
    GError *cause = NULL;

    if (scene == NULL) {
        return false;
    }
    g_autoptr(PpPainter) painter = pp_painter_new(cairo, report->theme, report->typesetter);

    cairo_rectangle(cairo, 0, 0, scene->width, scene->height);
    cairo_clip(cairo);
    if (!report->options->is_transparent) {
        pp_paint_paper(painter, scene);
    }
    pp_paint_scene(painter, scene);
    pp_cairo_succeeded(cairo_status(cairo), &cause);
    return pp_hand_over(cause, error);
}
