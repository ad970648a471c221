/* Shortens one line of rich text to a width. */
#pragma once

#include "layout/text.h"

/* The end of a name often tells it from its neighbours, so the middle goes; but not the part that
 * tells it from `lookalike`, which may be NULL. The caller frees the result. */
char *pp_elide(const PpFrame *frame, PpFont font, const char *rich, const char *lookalike,
               double max_width);

/* The other text near that cell, in its column, that shares most of its two ends; or NULL. */
const char *pp_find_lookalike(const PpTable *table, guint row, guint column);
