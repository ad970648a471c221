#include "write/web_fonts.h"

#include <hb-subset.h>

#include "write/markup.h"

struct PpWebFonts {
    hb_set_t *characters[PP_STYLE_COUNT];
};

PpWebFonts *
pp_web_fonts_new(void)
{
    PpWebFonts *fonts = g_new(PpWebFonts, 1);

    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        fonts->characters[style] = hb_set_create();
    }
    return fonts;
}

void
pp_web_fonts_free(PpWebFonts *fonts)
{
    if (fonts == NULL) {
        return;
    }
    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        hb_set_destroy(fonts->characters[style]);
    }
    g_free(fonts);
}

void
pp_web_fonts_use(PpWebFonts *fonts, PpStyle base, const char *rich)
{
    for (PpSpan span = { .rest = rich, .base = base }; pp_span_next(&span);) {
        for (const char *at = span.text; at < span.text + span.length; at = g_utf8_next_char(at)) {
            hb_set_add(fonts->characters[span.style], g_utf8_get_char(at));
        }
    }
}

void
pp_web_fonts_use_scene(PpWebFonts *fonts, const PpScene *scene)
{
    for (guint i = 0; i < scene->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(scene, i);

        if (mark->kind == PP_MARK_TEXT) {
            pp_web_fonts_use(fonts, (PpStyle)mark->variant, mark->text);
        }
    }
}

/* Kerning, accents and the joining of Arabic stay. Ligatures go, so that "->" reads as typed. */
static hb_subset_input_t *
plan_subset(const hb_set_t *characters)
{
    static const char *const features[] = { "kern", "mark", "mkmk", "init", "medi",
                                            "fina", "isol", "rlig", "curs" };
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    hb_set_t *kept = hb_subset_input_set(input, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG);

    hb_set_clear(kept);
    for (gsize i = 0; i < G_N_ELEMENTS(features); i++) {
        hb_set_add(kept, hb_tag_from_string(features[i], -1));
    }
    hb_set_union(hb_subset_input_unicode_set(input), characters);
    /* A browser takes line metrics from the first font that has a space. */
    hb_set_add(hb_subset_input_unicode_set(input), ' ');
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_NO_HINTING);
    return input;
}

static void
append_subset(GString *css, GBytes *file, const hb_set_t *characters)
{
    hb_blob_t *blob = hb_blob_create(g_bytes_get_data(file, NULL), (guint)g_bytes_get_size(file),
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_subset_input_t *input = plan_subset(characters);
    hb_face_t *subset = hb_subset_or_fail(face, input);
    hb_blob_t *embedded = hb_face_reference_blob(subset != NULL ? subset : face);
    guint size = 0;
    const char *bytes = hb_blob_get_data(embedded, &size);

    pp_markup_append_data_url(css, "font/ttf", bytes, size);
    hb_blob_destroy(embedded);
    hb_face_destroy(subset);
    hb_subset_input_destroy(input);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

void
pp_web_fonts_append_css(const PpWebFonts *fonts, const PpTheme *theme, const char *text_family,
                        const char *code_family, GString *css)
{
    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        if (hb_set_is_empty(fonts->characters[style])) {
            continue;
        }
        g_string_append_printf(css, "@font-face{font-family:\"%s\";font-weight:%d;src:url(",
                               style & PP_STYLE_CODE ? code_family : text_family,
                               style & PP_STYLE_STRONG ? 600 : 400);
        append_subset(css, theme->fonts[style], fonts->characters[style]);
        g_string_append(css, ")}\n");
    }
}
