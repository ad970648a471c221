/* How to write a figure. Most are a table with a column of bars, so a figure's file only fills a
 * PpChart; the layout, the folding to a height and the exports follow from it. To add one, define a
 * PpFigureKind in a file and list it in figure/figure.c. */
#pragma once

#include "analyse/wording.h"
#include "figure/figure.h"
#include "layout/text.h"

typedef enum {
    PP_KEY_SWATCH, /* a box filled like `look` */
    PP_KEY_LINE,   /* a line of `look.ink` and `dash` */
    PP_KEY_NODE,   /* a tree's `node` */
    PP_KEY_TITLE,  /* opens a group of keys */
    PP_KEY_HEAT,   /* the diverging scale, between `label` and `look.label` */
} PpKeyKind;

/* An entry of the legend. */
typedef struct {
    PpKeyKind kind;
    const char *label;
    PpSegment look;
    PpDash dash;
    PpNode node;
} PpKey;

typedef struct {
    const PpFigureRequest *request;
    const PpAnalysis *analysis;
    const PpBreakdown *breakdown; /* of the run shown */
    const PpFrame *frame;
    /* How many rows to show before folding the rest into one that is counted. At least 1; it is
     * lowered, and the chart filled again, until the figure fits its room. */
    guint top;
    gboolean is_export; /* only its table is wanted, with one number to a cell */
    gboolean is_narrow; /* a paper's column, a phone or a slide: labels should be brief */

    /* Drawn in this order. */
    GArray *strip; /* PpSegment: the whole as one bar, each labelled "name\nvalue"; may be empty */
    const char *strip_title;
    GArray *keys;     /* PpKey */
    PpTable *table;   /* its rows are also what .csv and .tex hold */
    GPtrArray *notes; /* sentences */

    PpArena *arena;
    gpointer details; /* for a figure's own paint(), in the arena */
} PpChart;

typedef struct {
    const char *name;
    guint default_top;
    /* NULL if it can be drawn, or else "needs ...". */
    const char *(*obstacle)(const PpFigureRequest *request);
    PpCaption (*caption)(const PpFigureRequest *request, PpArena *arena);
    void (*fill)(PpChart *chart);
    /* If not NULL, draws in place of the table, from scene->height on, and raises that. It may look
     * at frame->max_height. */
    void (*paint)(const PpChart *chart, PpScene *scene);
} PpFigureKind;

PpChart *pp_chart_new(const PpFigureRequest *request, const PpFrame *frame, guint top);
void pp_chart_free(PpChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpChart, pp_chart_free)

PpScene *pp_chart_draw(const PpChart *chart, const PpFigureKind *kind);

/* All its notes as one text, in its arena; NULL if it has none. */
const char *pp_chart_join_notes(const PpChart *chart);

void pp_chart_add_key(PpChart *chart, PpKey key);

/* Adds a percentage to the strip, unless it would print as 0.00%. */
void pp_chart_add_to_strip(PpChart *chart, const char *name, PpSegment segment);

/* A note on method, which slides and narrow figures leave to their speaker or caption. */
void pp_chart_explain(PpChart *chart, const char *sentence);

/* A note without which the figure would mislead: it is always drawn, once. */
void pp_chart_warn(PpChart *chart, const char *sentence);

/* The note that explains PP_DOUBT_MARK. */
void pp_chart_warn_of_doubtful_name(PpChart *chart);

/* Adds a column that is left out of slides, and of any figure too narrow for it. */
guint pp_chart_add_secondary_column(PpChart *chart, PpTableColumn column);

/* Keeps the bars of REST rows from dwarfing the others, by cutting them. Call it last. */
void pp_chart_scale_to_rows(PpChart *chart, guint bar_column);

/* How a column prints times, so that all its numbers have the same unit and decimals. */
typedef struct {
    const char *unit; /* "s", "million cycles" */
    double divisor;
    int decimals;
} PpTimeFormat;

PpTimeFormat pp_time_format(PpArena *arena, const PpRun *run, double largest);

/* "Time, s" or "In cycles". */
const char *pp_time_header(PpChart *chart, PpTimeFormat format);

static inline PpNumeral
pp_time_numeral(PpTimeFormat format, double time)
{
    return pp_fixed(time / format.divisor, format.decimals);
}

/* Its value is in the format's unit too. */
void pp_chart_set_time(PpChart *chart, PpCell *cell, PpTimeFormat format, double time);
