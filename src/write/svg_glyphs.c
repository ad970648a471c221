#include "write/svg_glyphs.h"

#include "base/number.h"

struct PpSvgGlyphs {
    guint salt;
    GHashTable *ids; /* PpGlyph, by face and id -> its id or NULL */
    GString *definitions;
    hb_draw_funcs_t *pen;
};

typedef struct {
    GString *path;
    double scale;
} Outline;

static void
add_point(Outline *outline, char command, float x, float y)
{
    g_string_append_c(outline->path, command);
    g_string_append(outline->path, pp_compact(x * outline->scale, 1).text);
    g_string_append_c(outline->path, ' ');
    g_string_append(outline->path, pp_compact(-y * outline->scale, 1).text);
}

static void
move_to(G_GNUC_UNUSED hb_draw_funcs_t *pen, void *outline, G_GNUC_UNUSED hb_draw_state_t *state,
        float x, float y, G_GNUC_UNUSED void *unused)
{
    add_point(outline, 'M', x, y);
}

static void
line_to(G_GNUC_UNUSED hb_draw_funcs_t *pen, void *outline, G_GNUC_UNUSED hb_draw_state_t *state,
        float x, float y, G_GNUC_UNUSED void *unused)
{
    add_point(outline, 'L', x, y);
}

static void
curve_to(G_GNUC_UNUSED hb_draw_funcs_t *pen, void *outline, G_GNUC_UNUSED hb_draw_state_t *state,
         float x1, float y1, float x2, float y2, float x, float y, G_GNUC_UNUSED void *unused)
{
    add_point(outline, 'C', x1, y1);
    add_point(outline, ' ', x2, y2);
    add_point(outline, ' ', x, y);
}

static void
close_path(G_GNUC_UNUSED hb_draw_funcs_t *pen, void *outline, G_GNUC_UNUSED hb_draw_state_t *state,
           G_GNUC_UNUSED void *unused)
{
    g_string_append_c(((Outline *)outline)->path, 'Z');
}

static guint
glyph_hash(gconstpointer key)
{
    return g_direct_hash(((const PpGlyph *)key)->face) + ((const PpGlyph *)key)->id;
}

static gboolean
glyph_equal(gconstpointer a, gconstpointer b)
{
    const PpGlyph *first = a;
    const PpGlyph *second = b;

    return first->face == second->face && first->id == second->id;
}

PpSvgGlyphs *
pp_svg_glyphs_new(guint salt)
{
    PpSvgGlyphs *glyphs = g_new(PpSvgGlyphs, 1);

    *glyphs = (PpSvgGlyphs){
        .salt = salt,
        .ids = g_hash_table_new_full(glyph_hash, glyph_equal, g_free, g_free),
        .definitions = g_string_new(NULL),
        .pen = hb_draw_funcs_create(),
    };
    hb_draw_funcs_set_move_to_func(glyphs->pen, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(glyphs->pen, line_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(glyphs->pen, curve_to, NULL, NULL);
    hb_draw_funcs_set_close_path_func(glyphs->pen, close_path, NULL, NULL);
    return glyphs;
}

void
pp_svg_glyphs_free(PpSvgGlyphs *glyphs)
{
    if (glyphs == NULL) {
        return;
    }
    g_hash_table_unref(glyphs->ids);
    g_string_free(glyphs->definitions, TRUE);
    hb_draw_funcs_destroy(glyphs->pen);
    g_free(glyphs);
}

const char *
pp_svg_glyph_id(PpSvgGlyphs *glyphs, const PpGlyph *glyph)
{
    gpointer id = NULL;

    if (g_hash_table_lookup_extended(glyphs->ids, glyph, NULL, &id)) {
        return id;
    }
    g_autoptr(GString) path = g_string_new(NULL);
    Outline outline = { .path = path, .scale = PP_SVG_UNITS_PER_EM / glyph->face->units_per_em };

#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(glyph->face->font, glyph->id, glyphs->pen, &outline);
#else
    hb_font_get_glyph_shape(glyph->face->font, glyph->id, glyphs->pen, &outline);
#endif
    if (path->len > 0) {
        id = g_strdup_printf("g%x-%x", glyphs->salt, g_hash_table_size(glyphs->ids));
        g_string_append_printf(glyphs->definitions, "<path id=\"%s\" d=\"%s\"/>\n", (char *)id,
                               path->str);
    }
    g_hash_table_insert(glyphs->ids, g_memdup2(glyph, sizeof *glyph), id);
    return id;
}

const char *
pp_svg_glyph_definitions(const PpSvgGlyphs *glyphs)
{
    return glyphs->definitions->str;
}
