/* A table laid out for a frame, which can be drawn whole or a page at a time. */
#pragma once

#include "layout/text.h"

typedef struct PpGrid PpGrid;

/* The table must outlive it. Rows past the frame's `max_rows` are left out, and counted. */
PpGrid *pp_grid_new(const PpTable *table, const PpFrame *frame);
void pp_grid_free(PpGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpGrid, pp_grid_free)

guint pp_grid_row_count(const PpGrid *grid);

/* How many rows from `first` on fit in `height` with the header; perhaps none. It strands neither
 * the head of a group nor the last row. */
guint pp_grid_rows_within(const PpGrid *grid, guint first, double height);

/* Draws the header and those rows and, after the last row, the count of what is left out. Returns
 * the height used. */
double pp_grid_draw(const PpGrid *grid, PpScene *scene, double x, double y, guint first,
                    guint count);

/* A tree's symbol for a loop, centred on (x, y). */
void pp_node_draw(PpScene *scene, const PpFrame *frame, PpNode node, double x, double y);
