/* The glyph outlines that an SVG file defines once and then refers to. */
#pragma once

#include "scene/typesetter.h"

/* Outlines are this many units to the em, with y downwards. */
#define PP_SVG_UNITS_PER_EM 1000

typedef struct PpSvgGlyphs PpSvgGlyphs;

/* `salt` goes into every id, to keep them apart from those of another file on the same page. */
PpSvgGlyphs *pp_svg_glyphs_new(guint salt);
void pp_svg_glyphs_free(PpSvgGlyphs *glyphs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpSvgGlyphs, pp_svg_glyphs_free)

/* The id of its outline, which belongs to `glyphs`; NULL if it is blank. */
const char *pp_svg_glyph_id(PpSvgGlyphs *glyphs, const PpGlyph *glyph);

/* A <path> for each glyph that was asked for. */
const char *pp_svg_glyph_definitions(const PpSvgGlyphs *glyphs);
