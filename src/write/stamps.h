/* Text on pixels. Cairo 1.16 snaps each glyph to a whole pixel, which spaces them unevenly, and
 * filling every outline is slow. So a glyph is filled once for each half of a pixel at which it
 * starts, and stamped from then on. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct PpStamps PpStamps;

/* For the context's present matrix. */
PpStamps *pp_stamps_new(cairo_t *cairo);
void pp_stamps_free(PpStamps *stamps);

/* As cairo_show_glyphs(). The font faces used must outlive the stamps. */
void pp_stamps_show(PpStamps *stamps, const cairo_glyph_t *glyphs, int count);
