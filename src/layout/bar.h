/* Bars of segments, in a table's cell or on their own. */
#pragma once

#include "layout/text.h"

/* How the values of one column map to its width. */
typedef struct {
    double zero; /* from the column's left edge */
    double points_per_unit;
    double full_scale; /* a longer bar is cut, and marked so */
} PpBarScale;

/* The largest scale at which every bar and the text after it fit. */
PpBarScale pp_bar_scale(const PpTable *table, guint column, const PpFrame *frame, double width);

/* `box` is as wide as the column, and as tall as the bar. */
void pp_bar_draw(PpScene *scene, const PpFrame *frame, const PpTable *table, const PpCell *cell,
                 PpFont font, PpBarScale scale, PpBox box);

/* Fills the box in the segment's manner, and writes as much of its label as fits inside. Returns
 * whether any did. */
gboolean pp_segment_draw(PpScene *scene, const PpFrame *frame, const PpSegment *segment, PpBox box);
