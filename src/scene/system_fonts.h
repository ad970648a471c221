/* Text that the theme's fonts cannot set, such as Arabic or Chinese: Pango finds installed fonts
 * for it, orders it and shapes it. Nothing else loads the system's fonts, which takes longer than a
 * whole report. */
#pragma once

#include "scene/typesetter.h"

typedef struct PpSystemFonts PpSystemFonts;

typedef struct {
    GArray *glyphs; /* PpGlyph; one without a face stands for a character, `id`, that no font has */
    double width;
} PpShapedText;

/* The room, in ems, that is left for a character that no font has. */
#define PP_PLACEHOLDER_WIDTH 0.85

/* NULL if Pango is missing. */
PpSystemFonts *pp_system_fonts_new(void);
void pp_system_fonts_free(PpSystemFonts *fonts);

/* The result belongs to `fonts`. */
const PpShapedText *pp_system_fonts_shape(PpSystemFonts *fonts, const char *text, gsize length);
