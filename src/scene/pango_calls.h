/* Pango brings a dozen shared libraries, whose loading takes a tenth of a chart's time, and most
 * reports never need it. So it is opened on first use. */
#pragma once

#include <pango/pangoft2.h>

#define PP_PANGO_CALLS(CALL)                                                                       \
    CALL(g_object_unref)                                                                           \
    CALL(pango_context_set_font_description)                                                       \
    CALL(pango_context_set_language)                                                               \
    CALL(pango_font_description_free)                                                              \
    CALL(pango_font_description_from_string)                                                       \
    CALL(pango_font_description_set_absolute_size)                                                 \
    CALL(pango_font_get_hb_font)                                                                   \
    CALL(pango_font_map_create_context)                                                            \
    CALL(pango_ft2_font_map_new)                                                                   \
    CALL(pango_glyph_item_iter_init_end)                                                           \
    CALL(pango_glyph_item_iter_init_start)                                                         \
    CALL(pango_glyph_item_iter_next_cluster)                                                       \
    CALL(pango_glyph_item_iter_prev_cluster)                                                       \
    CALL(pango_language_from_string)                                                               \
    CALL(pango_layout_get_line_readonly)                                                           \
    CALL(pango_layout_new)                                                                         \
    CALL(pango_layout_set_text)

#define PP_PANGO_MEMBER(name) __typeof__(name) *name;

typedef struct {
    PP_PANGO_CALLS(PP_PANGO_MEMBER)
} PpPangoCalls;

/* Pango stays loaded. Fails only where it was removed after the build. */
gboolean pp_pango_open(PpPangoCalls *calls);
