#include "write/stamps.h"

#include <math.h>

enum {
    PHASES = 2,
};

typedef struct {
    cairo_font_face_t *face;
    double size;
    gulong glyph;
    int phase;
    cairo_surface_t *mask;
    double left, top; /* of the mask, in pixels from the glyph's origin */
} Stamp;

struct PpStamps {
    cairo_t *cairo;
    cairo_matrix_t to_pixels;   /* from the scene's points */
    cairo_matrix_t pixel_space; /* the context's matrix under which a unit is a pixel */
    GHashTable *known;          /* a set of Stamp */
};

static guint
stamp_hash(gconstpointer key)
{
    const Stamp *stamp = key;

    return g_direct_hash(stamp->face) + g_double_hash(&stamp->size) + PHASES * (guint)stamp->glyph +
           (guint)stamp->phase;
}

static gboolean
stamp_equal(gconstpointer first, gconstpointer second)
{
    const Stamp *a = first;
    const Stamp *b = second;

    return a->face == b->face && a->size == b->size && a->glyph == b->glyph && a->phase == b->phase;
}

static void
stamp_free(gpointer stamp)
{
    cairo_surface_destroy(((Stamp *)stamp)->mask);
    g_free(stamp);
}

PpStamps *
pp_stamps_new(cairo_t *cairo)
{
    PpStamps *stamps = g_new(PpStamps, 1);
    cairo_matrix_t density;
    double x_density;
    double y_density;

    stamps->cairo = cairo;
    stamps->known = g_hash_table_new_full(stamp_hash, stamp_equal, stamp_free, NULL);
    cairo_surface_get_device_scale(cairo_get_target(cairo), &x_density, &y_density);
    cairo_matrix_init_scale(&density, x_density, y_density);
    cairo_matrix_init_scale(&stamps->pixel_space, 1 / x_density, 1 / y_density);
    cairo_get_matrix(cairo, &stamps->to_pixels);
    cairo_matrix_multiply(&stamps->to_pixels, &stamps->to_pixels, &density);
    return stamps;
}

void
pp_stamps_free(PpStamps *stamps)
{
    if (stamps == NULL) {
        return;
    }
    g_hash_table_unref(stamps->known);
    g_free(stamps);
}

static void
fill_mask(const PpStamps *stamps, Stamp *stamp)
{
    cairo_glyph_t glyph = { .index = stamp->glyph, .x = (double)stamp->phase / PHASES };
    double right;
    double bottom;

    cairo_glyph_path(stamps->cairo, &glyph, 1);
    cairo_path_extents(stamps->cairo, &stamp->left, &stamp->top, &right, &bottom);
    stamp->left = floor(stamp->left);
    stamp->top = floor(stamp->top);
    stamp->mask = cairo_image_surface_create(CAIRO_FORMAT_A8, (int)ceil(right - stamp->left),
                                             (int)ceil(bottom - stamp->top));

    cairo_path_t *outline = cairo_copy_path(stamps->cairo);
    cairo_t *on_mask = cairo_create(stamp->mask);

    cairo_translate(on_mask, -stamp->left, -stamp->top);
    cairo_append_path(on_mask, outline);
    cairo_fill(on_mask);
    cairo_destroy(on_mask);
    cairo_path_destroy(outline);
    cairo_new_path(stamps->cairo);
}

static const Stamp *
find_stamp(PpStamps *stamps, const Stamp *wanted)
{
    Stamp *stamp = g_hash_table_lookup(stamps->known, wanted);

    if (stamp == NULL) {
        stamp = g_memdup2(wanted, sizeof *wanted);
        fill_mask(stamps, stamp);
        g_hash_table_add(stamps->known, stamp);
    }
    return stamp;
}

void
pp_stamps_show(PpStamps *stamps, const cairo_glyph_t *glyphs, int count)
{
    cairo_t *cairo = stamps->cairo;
    cairo_matrix_t font;

    cairo_get_font_matrix(cairo, &font);

    Stamp wanted = { .face = cairo_get_font_face(cairo), .size = font.xx };

    cairo_matrix_multiply(&font, &font, &stamps->to_pixels);
    font.x0 = font.y0 = 0;
    cairo_save(cairo);
    cairo_set_matrix(cairo, &stamps->pixel_space);
    cairo_set_font_matrix(cairo, &font);
    for (int i = 0; i < count; i++) {
        double x = glyphs[i].x;
        double y = glyphs[i].y;

        cairo_matrix_transform_point(&stamps->to_pixels, &x, &y);
        x = round(x * PHASES) / PHASES;
        wanted.glyph = glyphs[i].index;
        wanted.phase = (int)((x - floor(x)) * PHASES);

        const Stamp *stamp = find_stamp(stamps, &wanted);

        cairo_mask_surface(cairo, stamp->mask, floor(x) + stamp->left, round(y) + stamp->top);
    }
    cairo_restore(cairo);
}
