#include "template/page.h"

#include "base/length.h"
#include "base/suggest.h"

#define PAPER_HEIGHT_PT 620
#define SMALLEST_PAGE_PT 113 /* 40 mm */
/* A figure narrower than this, 130 mm, is taken to be for a paper's column. */
#define WIDEST_COLUMN_PT 368.5

static const struct {
    const char *name;
    double width, height;
    PpScaleName scale;
} sizes[] = {
    { "a4", 595.28, 841.89, PP_SCALE_PAGE },
    { "a4-landscape", 841.89, 595.28, PP_SCALE_PAGE },
    { "a5", 419.53, 595.28, PP_SCALE_PAGE },
    { "a3", 841.89, 1190.55, PP_SCALE_PAGE },
    { "letter", 612, 792, PP_SCALE_PAGE },
    { "letter-landscape", 792, 612, PP_SCALE_PAGE },
    { "slide", 960, 540, PP_SCALE_SLIDE },
    { "ieee-column", 251.06, PAPER_HEIGHT_PT, PP_SCALE_PAPER },
    { "ieee-page", 514.07, PAPER_HEIGHT_PT, PP_SCALE_PAPER },
    { "acm-column", 240.25, PAPER_HEIGHT_PT, PP_SCALE_PAPER },
    { "acm-page", 504.40, PAPER_HEIGHT_PT, PP_SCALE_PAPER },
    { "lncs", 345.83, PAPER_HEIGHT_PT, PP_SCALE_PAPER },
};

static gboolean
set_named(PpPageSetup *page, const char *size)
{
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        if (g_ascii_strcasecmp(sizes[i].name, size) == 0) {
            page->width = sizes[i].width;
            page->height = sizes[i].height;
            page->scale = sizes[i].scale;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
set_width(PpPageSetup *page, const char *size)
{
    if (!pp_length_parse(size, &page->width)) {
        return FALSE;
    }
    if (page->flow != PP_FLOW_CROP) {
        page->height = page->width * G_SQRT2;
    } else if (page->width < WIDEST_COLUMN_PT) {
        page->height = PAPER_HEIGHT_PT;
        page->scale = PP_SCALE_PAPER;
    } else {
        page->height = INFINITY;
    }
    return TRUE;
}

/* "160mmx90mm", or "160x90mm" with one unit for both. The last "x" may be that of "px". */
static gboolean
set_both(PpPageSetup *page, const char *size)
{
    for (const char *by = strchr(size, 'x'); by != NULL; by = strchr(by + 1, 'x')) {
        const char *unit = by + 1 + strspn(by + 1, " 0123456789.");
        gboolean shares_unit = strspn(size, " 0123456789.") == (gsize)(by - size);
        g_autofree char *width =
            g_strdup_printf("%.*s%s", (int)(by - size), size, shares_unit ? unit : "");

        if (pp_length_parse(width, &page->width) && pp_length_parse(by + 1, &page->height)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
refuse_name(const char *size, PpPlace place, GError **error)
{
    const char *names[G_N_ELEMENTS(sizes) + 1] = { NULL };

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        names[i] = sizes[i].name;
    }
    g_autofree char *advice = pp_suggest(size, names);

    return pp_fail_at(error, PP_ERROR_USAGE, place,
                      "\"%s\" is neither the name of a size nor a measure such as 85mm or "
                      "160x90mm; %s",
                      size, advice);
}

static double
usual_margin(const PpPageSetup *page)
{
    if (page->scale != PP_SCALE_PAGE) {
        return page->scale == PP_SCALE_SLIDE ? 44 : 1;
    }
    return page->flow == PP_FLOW_CROP ? 16 : MIN(42, MIN(page->width, page->height) / 14);
}

gboolean
pp_page_set_size(PpPageSetup *page, const char *size, PpPlace place, GError **error)
{
    page->scale = PP_SCALE_PAGE;
    if (!set_named(page, size) && !set_width(page, size) && !set_both(page, size)) {
        return refuse_name(size, place, error);
    }
    if (MIN(page->width, page->height) < SMALLEST_PAGE_PT || page->width > PP_LARGEST_PAGE_PT ||
        (isfinite(page->height) && page->height > PP_LARGEST_PAGE_PT)) {
        return pp_fail_at(error, PP_ERROR_USAGE, place,
                          "the size \"%s\" is out of range; give each side from 40mm to 200in",
                          size);
    }
    if (page->scale == PP_SCALE_SLIDE && page->flow == PP_FLOW_CROP) {
        page->flow = PP_FLOW_FIT;
    }
    page->margin = usual_margin(page);
    return TRUE;
}
