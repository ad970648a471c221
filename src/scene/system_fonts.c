#include "scene/system_fonts.h"

#include <hb-ot.h>

#include "scene/pango_calls.h"

enum {
    /* Large enough that Pango's whole pixels are fine steps of the em. */
    EM_PIXELS = 1000,
};

static const double ems_per_unit = 1.0 / (EM_PIXELS * PANGO_SCALE);

struct PpSystemFonts {
    PpPangoCalls calls;
    PangoFontMap *map;
    PangoLayout *layout;
    GHashTable *faces;  /* hb_face_t -> PpTypeface */
    GHashTable *shaped; /* text -> PpShapedText */
    GStringChunk *clusters;
};

static void
face_free(gpointer face)
{
    hb_font_destroy(((PpTypeface *)face)->font);
    g_free(face);
}

static void
shaped_free(gpointer shaped)
{
    g_array_unref(((PpShapedText *)shaped)->glyphs);
    g_free(shaped);
}

PpSystemFonts *
pp_system_fonts_new(void)
{
    PpPangoCalls calls;

    if (!pp_pango_open(&calls)) {
        return NULL;
    }
    PpSystemFonts *fonts = g_new(PpSystemFonts, 1);
    PangoFontMap *map = calls.pango_ft2_font_map_new();
    PangoContext *context = calls.pango_font_map_create_context(map);
    PangoFontDescription *description = calls.pango_font_description_from_string("sans-serif");

    /* Or else the locale would choose between the Chinese and Japanese forms of a character. */
    calls.pango_context_set_language(context, calls.pango_language_from_string("en"));
    calls.pango_font_description_set_absolute_size(description, EM_PIXELS * PANGO_SCALE);
    calls.pango_context_set_font_description(context, description);
    *fonts = (PpSystemFonts){
        .calls = calls,
        .map = map,
        .layout = calls.pango_layout_new(context),
        .faces = g_hash_table_new_full(NULL, NULL, NULL, face_free),
        .shaped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shaped_free),
        .clusters = g_string_chunk_new(256),
    };
    calls.pango_font_description_free(description);
    calls.g_object_unref(context);
    return fonts;
}

void
pp_system_fonts_free(PpSystemFonts *fonts)
{
    if (fonts == NULL) {
        return;
    }
    g_hash_table_unref(fonts->shaped);
    g_hash_table_unref(fonts->faces);
    g_string_chunk_free(fonts->clusters);
    fonts->calls.g_object_unref(fonts->layout);
    fonts->calls.g_object_unref(fonts->map);
    g_free(fonts);
}

/* NULL for a colour font, which a PDF could hold only as Type 3. */
static const PpTypeface *
typeface_of(PpSystemFonts *fonts, PangoFont *font)
{
    if (font == NULL) {
        return NULL;
    }
    hb_face_t *file = hb_font_get_face(fonts->calls.pango_font_get_hb_font(font));
    PpTypeface *face = g_hash_table_lookup(fonts->faces, file);

    if (face == NULL && !hb_ot_color_has_png(file) && !hb_ot_color_has_layers(file)) {
        face = g_new(PpTypeface, 1);
        *face =
            (PpTypeface){ .font = hb_font_create(file), .units_per_em = hb_face_get_upem(file) };
        g_hash_table_insert(fonts->faces, file, face);
    }
    return face;
}

static void
add_cluster(PpSystemFonts *fonts, const PangoGlyphItemIter *cluster, PpShapedText *shaped)
{
    const PangoGlyphItem *run = cluster->glyph_item;
    const PpTypeface *face = typeface_of(fonts, run->item->analysis.font);
    const char *characters =
        g_string_chunk_insert_len(fonts->clusters, cluster->text + cluster->start_index,
                                  cluster->end_index - cluster->start_index);
    gboolean is_forward = cluster->start_glyph < cluster->end_glyph;
    int first = is_forward ? cluster->start_glyph : cluster->end_glyph + 1;
    int end = is_forward ? cluster->end_glyph : cluster->start_glyph + 1;

    for (int i = first; i < end; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        PpGlyph glyph = {
            .face = face,
            .id = info->glyph,
            .x = shaped->width + info->geometry.x_offset * ems_per_unit,
            .y = info->geometry.y_offset * ems_per_unit,
            .cluster = characters,
        };

        if (info->glyph == PANGO_GLYPH_EMPTY) {
            continue;
        }
        if (face == NULL || (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0) {
            glyph = (PpGlyph){ .id = g_utf8_get_char(characters), .x = shaped->width };
        }
        shaped->width += glyph.face ? info->geometry.width * ems_per_unit : PP_PLACEHOLDER_WIDTH;
        g_array_append_val(shaped->glyphs, glyph);
    }
}

/* Takes its clusters from left to right, whichever way the script runs. */
static void
add_run(PpSystemFonts *fonts, PangoGlyphItem *run, const char *text, PpShapedText *shaped)
{
    gboolean is_reversed = run->item->analysis.level % 2 == 1;
    PangoGlyphItemIter cluster;
    gboolean has_more = is_reversed
                            ? fonts->calls.pango_glyph_item_iter_init_end(&cluster, run, text)
                            : fonts->calls.pango_glyph_item_iter_init_start(&cluster, run, text);

    while (has_more) {
        add_cluster(fonts, &cluster, shaped);
        has_more = is_reversed ? fonts->calls.pango_glyph_item_iter_prev_cluster(&cluster)
                               : fonts->calls.pango_glyph_item_iter_next_cluster(&cluster);
    }
}

const PpShapedText *
pp_system_fonts_shape(PpSystemFonts *fonts, const char *text, gsize length)
{
    g_autofree char *key = g_strndup(text, length);
    PpShapedText *shaped = g_hash_table_lookup(fonts->shaped, key);

    if (shaped != NULL) {
        return shaped;
    }
    shaped = g_new(PpShapedText, 1);
    *shaped = (PpShapedText){ .glyphs = g_array_new(FALSE, FALSE, sizeof(PpGlyph)) };
    fonts->calls.pango_layout_set_text(fonts->layout, key, -1);
    for (GSList *runs = fonts->calls.pango_layout_get_line_readonly(fonts->layout, 0)->runs;
         runs != NULL; runs = runs->next) {
        add_run(fonts, runs->data, key, shaped);
    }
    g_hash_table_insert(fonts->shaped, g_steal_pointer(&key), shaped);
    return shaped;
}
