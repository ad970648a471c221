/* Paints a chart's table as a heatmap. The table has the rows' names, a small remark on each, and
 * then a column per run. */
#pragma once

#include "figure/chart.h"

enum {
    PP_HEAT_NAME_COLUMN,
    PP_HEAT_REMARK_COLUMN,
    PP_HEAT_FIRST_RUN_COLUMN,
};

typedef struct {
    PpSegment look;
    const char *ratio; /* the small figure under the value, or NULL */
    gboolean is_best;
} PpHeatCell;

typedef struct {
    const char *label;  /* without the ending that its family shares */
    const char *family; /* that ending, or NULL */
    const char *role;   /* "baseline", or NULL */
} PpHeatRun;

/* A chart's `details`. */
typedef struct {
    PpHeatRun *runs;
    PpHeatCell *cells;     /* row by row, one per run */
    const char **sections; /* per row: the heading above it, or NULL */
} PpHeatGrid;

/* How many runs fit the chart's width beside the names, if no value is wider than `widest`. */
guint pp_heat_grid_capacity(const PpChart *chart, const char *widest);

void pp_heat_grid_paint(const PpChart *chart, PpScene *scene);
