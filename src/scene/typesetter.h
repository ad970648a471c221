/* Turns plain text into glyphs of a theme's fonts. One typesetter serves one thread. */
#pragma once

#include <hb.h>

#include "scene/theme.h"

typedef struct PpTypesetter PpTypesetter;

/* One font file. It belongs to the typesetter. */
typedef struct {
    hb_font_t *font; /* scaled to its own units per em */
    double units_per_em;
} PpTypeface;

typedef struct {
    const PpTypeface *face;
    guint id;
    double x, y; /* in ems from the start of the text */
    /* The characters that it and its like-marked neighbours stand for, where the font's own table
     * cannot tell, as with Arabic's joined forms; or NULL. It belongs to the typesetter. */
    const char *cluster;
} PpGlyph;

/* The theme must outlive it. */
PpTypesetter *pp_typesetter_new(const PpTheme *theme);
void pp_typesetter_free(PpTypesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpTypesetter, pp_typesetter_free)

/* Returns the text's width in ems, and appends its glyphs to `glyphs` unless that is NULL. */
double pp_typeset(PpTypesetter *typesetter, PpStyle style, const char *text, gsize length,
                  GArray *glyphs);

/* The first character that no installed font had, and that became a placeholder; or 0. */
gunichar pp_typesetter_missing_character(const PpTypesetter *typesetter);
